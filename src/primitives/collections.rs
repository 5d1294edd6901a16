//! What scripts can do with a `vector` and a `table`, by the names that arrays and maps use.

use rhai::{Array, Dynamic, Engine, FnPtr, Map, NativeCallContext};

use crate::eval::{Primitive, RhaiOutcome, primitive, raise, to_dynamic};
use crate::report::{Fault, Outcome};
use crate::world::{Table, Text, Value, Vector, WorldError};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "vector(list?)",
        "A list whose copies are cheap, for a slot that grows.",
        |me, args| {
            let items = if args.values.is_empty() {
                Array::new()
            } else {
                args.list(0)?
            };
            me.budget().pay_for(items.len() * size_of::<Value>())?;
            Ok(Dynamic::from(Vector::of(
                items
                    .iter()
                    .map(crate::eval::to_value)
                    .collect::<Outcome<Vec<_>>>()?,
            )?)
            .into())
        },
    ),
    primitive(
        "table(map?)",
        "A map whose copies are cheap, for a slot that grows. Any data can be a key, objects \
         included.",
        |_, args| {
            let entries = if args.values.is_empty() {
                Map::new()
            } else {
                args.get(0, "a map")?
            };
            let entry = |(key, value): (_, Dynamic)| {
                Ok((Value::Text(Text::from(key)), crate::eval::to_value(&value)?))
            };
            Ok(Dynamic::from(Table::of(
                entries
                    .into_iter()
                    .map(entry)
                    .collect::<Outcome<Vec<_>>>()?,
            )?)
            .into())
        },
    ),
];

fn to_value(item: &Dynamic) -> RhaiOutcome<Value> {
    crate::eval::to_value(item).map_err(raise)
}

pub fn register(engine: &mut Engine) {
    register_vector(engine);
    register_table(engine);
}

fn checked<T>(outcome: Result<T, WorldError>) -> RhaiOutcome<T> {
    outcome.map_err(|error| raise(error.into()))
}

fn or_nothing(value: Option<&Value>) -> Dynamic {
    value.map_or(Dynamic::UNIT, to_dynamic)
}

fn to_array(vector: &mut Vector) -> Array {
    vector.iter().map(to_dynamic).collect()
}

/// As in an array, 1 equals 1.0.
fn is_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (&Value::Int(whole), Value::Float(float)) | (Value::Float(float), &Value::Int(whole)) => {
            whole as f64 == float.0
        }
        _ => a == b,
    }
}

fn out_of_range<T>(vector: &Vector, index: i64) -> RhaiOutcome<T> {
    Err(raise(Fault::new(format!(
        "index {index} is outside a vector of length {}",
        vector.len()
    ))))
}

fn register_vector(engine: &mut Engine) {
    let push = |vector: &mut Vector, item: Dynamic| checked(vector.push(to_value(&item)?));
    let append = move |vector: &mut Vector, items: Array| {
        items.into_iter().try_for_each(|item| push(vector, item))
    };
    let extend = move |vector: &mut Vector, mut more: Vector| append(vector, to_array(&mut more));
    let set = |vector: &mut Vector, index: i64, item: Dynamic| {
        checked(vector.set(index, to_value(&item)?))?
            .map_or_else(|| out_of_range(vector, index), |_| Ok(()))
    };
    let position = |vector: &mut Vector, item: Dynamic| {
        to_value(&item)
            .ok()
            .and_then(|item| vector.iter().position(|it| is_equal(it, &item)))
    };
    engine
        .register_fn("len", |vector: &mut Vector| vector.len() as i64)
        .register_get("len", |vector: &mut Vector| vector.len() as i64)
        .register_fn("is_empty", |vector: &mut Vector| vector.len() == 0)
        .register_fn("push", push)
        .register_fn("+=", push)
        .register_fn("+=", append)
        .register_fn("+=", extend)
        .register_fn("+", move |mut vector: Vector, more: Vector| {
            extend(&mut vector, more).map(|()| vector)
        })
        .register_fn(
            "insert",
            |vector: &mut Vector, index: i64, item: Dynamic| {
                checked(vector.insert(index, to_value(&item)?))
            },
        )
        .register_fn("append", append)
        .register_fn("append", extend)
        .register_fn("pop", |vector: &mut Vector| {
            or_nothing(vector.remove(-1).as_ref())
        })
        .register_fn("shift", |vector: &mut Vector| {
            or_nothing(vector.remove(0).as_ref())
        })
        .register_fn("remove", |vector: &mut Vector, index: i64| {
            or_nothing(vector.remove(index).as_ref())
        })
        .register_fn("clear", |vector: &mut Vector| *vector = Vector::default())
        .register_fn("get", |vector: &mut Vector, index: i64| {
            or_nothing(vector.get(index))
        })
        .register_fn("set", set)
        .register_fn("contains", move |vector: &mut Vector, item: Dynamic| {
            position(vector, item).is_some()
        })
        .register_fn("index_of", move |vector: &mut Vector, item: Dynamic| {
            position(vector, item).map_or(-1, |at| at as i64)
        })
        .register_fn("to_array", to_array)
        .register_fn("to_array", |items: Array| items)
        .register_indexer_get(|vector: &mut Vector, index: i64| {
            vector
                .get(index)
                .map_or_else(|| out_of_range(vector, index), |item| Ok(to_dynamic(item)))
        })
        .register_indexer_set(set);
    for name in [
        "map", "filter", "find", "find_map", "some", "all", "index_of", "reduce",
    ] {
        engine.register_fn(
            name,
            move |context: NativeCallContext, vector: &mut Vector, closure: FnPtr| {
                context.call_native_fn_raw(
                    name,
                    true,
                    &mut [&mut to_array(vector).into(), &mut closure.into()],
                )
            },
        );
    }
    engine.register_fn(
        "reduce",
        |context: NativeCallContext, vector: &mut Vector, closure: FnPtr, mut first: Dynamic| {
            context.call_native_fn_raw(
                "reduce",
                true,
                &mut [
                    &mut to_array(vector).into(),
                    &mut closure.into(),
                    &mut first,
                ],
            )
        },
    );
    for name in ["sort", "reverse", "dedup"] {
        engine.register_fn(
            name,
            move |context: NativeCallContext, vector: &mut Vector| {
                rework(&context, name, vector, None)
            },
        );
    }
    for name in ["sort", "retain", "truncate"] {
        engine.register_fn(
            name,
            move |context: NativeCallContext, vector: &mut Vector, how: Dynamic| {
                rework(&context, name, vector, Some(how))
            },
        );
    }
    let mut iteration = rhai::Module::new();
    iteration.set_iter(std::any::TypeId::of::<Vector>(), |vector| {
        Box::new(
            vector
                .cast::<Vector>()
                .into_items()
                .map(|item| to_dynamic(&item)),
        )
    });
    engine.register_global_module(iteration.into());
}

/// Changes a vector as Rhai's function of that name changes an array.
fn rework(
    context: &NativeCallContext,
    name: &str,
    vector: &mut Vector,
    mut how: Option<Dynamic>,
) -> RhaiOutcome {
    let mut items = Dynamic::from(to_array(vector));
    let answer = context.call_native_fn_raw(
        name,
        true,
        &mut [&mut items].into_iter().chain(&mut how).collect::<Vec<_>>(),
    )?;
    *vector = checked(Vector::of(
        items
            .cast::<Array>()
            .iter()
            .map(to_value)
            .collect::<RhaiOutcome<Vec<_>>>()?,
    ))?;
    Ok(answer)
}

fn register_table(engine: &mut Engine) {
    let get = |table: &mut Table, key: Dynamic| -> RhaiOutcome {
        Ok(or_nothing(table.get(&to_value(&key)?)))
    };
    let set = |table: &mut Table, key: Dynamic, value: Dynamic| {
        checked(table.insert(to_value(&key)?, to_value(&value)?))
    };
    engine
        .register_fn("len", |table: &mut Table| table.len() as i64)
        .register_fn("is_empty", |table: &mut Table| table.len() == 0)
        .register_fn("contains", |table: &mut Table, key: Dynamic| {
            to_value(&key).is_ok_and(|key| table.get(&key).is_some())
        })
        .register_fn("get", get)
        .register_fn("set", set)
        .register_fn("insert", set)
        .register_fn("remove", |table: &mut Table, key: Dynamic| -> RhaiOutcome {
            Ok(or_nothing(table.remove(&to_value(&key)?).as_ref()))
        })
        .register_fn("clear", |table: &mut Table| *table = Table::default())
        .register_fn("keys", |table: &mut Table| {
            table
                .iter()
                .map(|(key, _)| to_dynamic(key))
                .collect::<Array>()
        })
        .register_fn("values", |table: &mut Table| {
            table
                .iter()
                .map(|(_, value)| to_dynamic(value))
                .collect::<Array>()
        })
        .register_indexer_get(get)
        .register_indexer_set(set);
}
