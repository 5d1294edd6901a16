//! What `hint` offers, by how far the keeper has come.

import "plot/hints";
import "beacon";
import "keeper";

/// Each question goes once it has been answered.
fn relief_keeper.hints() {
    let is_in_tower = the("tower door").is_open();
    let is_shining = the("great lamp").gives_light();
    [
        if !is_in_tower {
            #{ question: "How do I get into the tower?", clues: [
                "The woman in the kitchen knows. I could ask her about the key.",
                "She took it with her, and she lies west of the yard.",
                "Lift the slate at the graves, take the key, and unlock the tower door.",
            ] }
        },
        if is_in_tower && !is_shining {
            #{ question: "How do I light the great lamp?", clues: [
                "It needs oil, and the oil is somewhere dark.",
                "Take the lantern, light it, and go down from the foot of the tower.",
                "Carry the oil can to the lamp room. Fill the lamp, and then light it.",
            ] }
        },
        if is_in_tower && !this.is_wearing(the("oilskin")) {
            #{ question: "How do I get out on the gallery?", clues: [
                "Her husband had a coat for such weather.",
                "Open the chest in the loft, and wear the oilskin.",
            ] }
        },
        if is_shining {
            #{ question: "The lamp is lit. What now?", clues: ["He needs calling.", "Ring the bell on the gallery."] }
        },
    ]
}
