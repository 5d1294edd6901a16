//! The cast of the assignment's sample game, made of whatever `student` and `police_officer` classes the world has.

/// Installs two students and a restless officer, unless they are there already.
fn install_cast() {
    if exists("alyssa-p-hacker") { return; }
    for kind in ["student", "police_officer"] {
        if kind !in classes() { throw `the sample game needs your ${kind} class: load the file that declares it`; }
    }
    install_object(make("student", "alyssa-p-hacker"), the("green"));
    install_object(make("student", "ben-bitdiddle"), the("cdrs-hill"));
    install_object(make("police_officer", "officer-krumpke"), the("bart-statue"));
    the("ben-bitdiddle").make_restless(1.0 / 3);
    the("officer-krumpke").make_restless(0.5);
}
