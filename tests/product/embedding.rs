//! The crate as a library.

use askworld::{Limits, Object, World};

use crate::harness::Folder;

#[test]
fn objects_and_data_cross_in_both_directions() -> Result<(), askworld::Error> {
    let mut world = World::new(1)?;
    world.load("charlottansville")?;
    let [_, twin]: [Object; 2] = world.execute("[make_person(\"twin\"), make_person(\"twin\")]")?;
    let green = world.the("green")?;
    assert_eq!(
        world.ask::<String>(&twin, "install", (&green,))?,
        "installed"
    );
    assert_eq!(world.ask::<Vec<Object>>(&green, "things", ())?, [twin]);
    assert_eq!(world.take_narration(), ["Installing twin at green"]);
    Ok(())
}

#[test]
fn an_answer_of_the_wrong_type_changes_nothing() -> Result<(), askworld::Error> {
    let mut world = World::new(1)?;
    let (ann, hall): (Object, Object) =
        world.execute("[make_person(\"ann\"), make_place(\"hall\")]")?;
    assert!(
        world
            .ask::<i64>(&ann, "install", (&hall,))
            .unwrap_err()
            .message()
            .contains("not of the type")
    );
    assert_eq!(world.ask::<Option<Object>>(&ann, "location", ())?, None);
    Ok(())
}

#[test]
fn a_registered_function_fails_like_any_other_and_outlasts_a_restore() -> Result<(), askworld::Error>
{
    let (mut world, folder) = (World::new(1)?, Folder::new());
    world.register("share", |(total, among): (i64, i64)| {
        total
            .checked_div(among)
            .ok_or_else(|| "nobody to share with".into())
    });
    world.save(folder.path("save.json"))?;
    world.load(folder.path("save.json"))?;
    assert_eq!(world.execute::<i64>("share(6, 3)")?, 2);
    assert_eq!(
        world.execute::<i64>("share(6, 0)").unwrap_err().message(),
        "nobody to share with"
    );
    assert!(
        world
            .execute::<i64>("share(\"six\")")
            .unwrap_err()
            .message()
            .contains("`share` cannot take")
    );
    Ok(())
}

#[test]
fn limits_hold_and_a_failed_turn_is_handed_over() -> Result<(), askworld::Error> {
    let mut limits = Limits::default();
    limits.steps = 10_000;
    let mut world = World::with_limits(1, limits)?;
    world.execute::<()>("fn thing.clock_tick() { loop {} } the(\"clock\").add(make_thing());")?;
    world.tick(2)?;
    assert_eq!(
        world
            .take_tick_errors()
            .iter()
            .filter(|error| error.message().contains("10000"))
            .count(),
        2
    );
    Ok(())
}

#[test]
fn a_panic_inside_a_command_is_rolled_back_and_leaves_no_mode_on() -> Result<(), askworld::Error> {
    let mut world = World::new(1)?;
    world.register("crash", |(): ()| -> Result<(), String> {
        panic!("a bug in the host")
    });
    let folder = Folder::new();
    folder.write(
        "w.rhai",
        "fn thing.trip() { crash() } let it = make_thing(); attempt(it, \"trip\");",
    );
    assert!(
        world
            .load(folder.path("w.rhai"))
            .unwrap_err()
            .to_string()
            .contains("a bug in the host")
    );
    assert_eq!(
        world.execute::<usize>("narrate(\"heard\"); objects(\"thing\").len()")?,
        0
    );
    assert_eq!(
        world.take_narration(),
        ["heard"],
        "narration is muted only while a file loads"
    );
    Ok(())
}
