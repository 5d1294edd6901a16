//! A plan may use a thing that an earlier step makes, such as a cake. Until then the plan knows it by name and class.

class("stand_ins", "inner_object");

/// A send with a stand-in for each object that has only been imagined.
fn stand_ins.lasting_send(send) {
    with_nouns(send, |noun| if is_imaginary(noun) { #{ name: name_of(noun), kind: class_of(noun) } } else { noun })
}

/// A send with the newest object that fits each stand-in, or `()` if one of its nouns is not there.
fn stand_ins.real_send(send) {
    let is_there = |noun| !is_object(noun) && type_of(noun) != "map" || exists(noun);
    if send.nouns.values().all(is_there) { return send; }
    let real = with_nouns(send, |noun| {
        if type_of(noun) != "map" { return noun; }
        objects(noun.kind).filter(|it| name_of(it) == noun.name).pop() ?? noun
    });
    if real.nouns.values().all(is_there) { real }
}

private fn with_nouns(send, replace) {
    for name in send.nouns.keys() { send.nouns[name] = replace.call(send.nouns[name]); }
    send + #{ receiver: replace.call(send.receiver), args: send.args.map(|arg| replace.call(arg)) }
}

sole_instance("stand_ins");
