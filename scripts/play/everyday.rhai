//! The verbs that every player may try, each with an answer that changes nothing and gives nothing away.
//! A class's own verb comes first, and a thing overrides an answer through its `replies` or with a rule.

// The senses.
everyday_verb("smell", ["smell", "sniff", "smell {thing}", "sniff {thing}"],
    "{Actor} [notice] no special smell about {thing}.");
everyday_verb("listen", ["listen", "listen to {thing}", "hear {thing}", "listen {thing}"],
    "{Actor} [listen] to {thing}, and [learn] nothing.");
everyday_verb("touch", ["touch {thing}", "feel {thing}", "pat {thing}", "stroke {thing}", "pet {thing}"],
    "{Thing} [feel] just as {they thing} [look].");
everyday_verb("taste", ["taste {thing}", "lick {thing}"], "{Actor} [decide] not to taste {thing}.");
everyday_verb("search", "search {thing}");
everyday_verb("look_under", ["look under {thing}", "look beneath {thing}", "look below {thing}"],
    "{Actor} [find] nothing under {thing}.");
everyday_verb("look_behind", "look behind {thing}", "{Actor} [find] nothing behind {thing}.");
everyday_verb("look_towards", ["look {way}", "look to {way}"], "{Actor} [see] nothing new that way.");

// Handling things.
everyday_verb("push", [
    "push {thing}", "shove {thing}", "push {thing} {way}", "push on {thing}", "push {thing} to {other}",
], "{Actor} [push] {thing}, and nothing comes of it.");
everyday_verb("pull", ["pull {thing}", "drag {thing}", "tug {thing}", "pull on {thing}"],
    "{Actor} [pull] {thing}, and nothing comes of it.");
everyday_verb("press", ["press {thing}", "click {thing}", "press on {thing}"],
    "{Actor} [press] {thing}, and nothing comes of it.");
everyday_verb("turn", [
    "turn {thing}", "twist {thing}", "rotate {thing}", "spin {thing}", "wind {thing}", "unscrew {thing}",
    "turn {thing} with {other}", "turn {thing} over", "turn over {thing}",
], "{Actor} [try] turning {thing}, and nothing comes of it.");
everyday_verb("set", ["set {thing} to {words:text}", "turn {thing} to {words:text}", "adjust {thing}", "set {thing}"],
    "{Thing} [have] no setting like that.");
everyday_verb("move", ["move {thing}", "shift {thing}", "slide {thing}", "roll {thing}", "move {thing} to {other}"],
    "{Actor} [see] no gain in moving {thing}.");
everyday_verb("lift", ["lift {thing}", "raise {thing}", "lower {thing}", "lift up {thing}"],
    "{Actor} [see] no gain in lifting or lowering {thing}.");
everyday_verb("shake", ["shake {thing}", "rattle {thing}", "swing {thing}"],
    "{Actor} [shake] {thing}, and nothing comes of it.");
everyday_verb("squeeze", ["squeeze {thing}", "squash {thing}"], "{Actor} [squeeze] {thing}, and nothing comes of it.");
everyday_verb("throw", [
    "throw {thing}", "throw {thing} at {other}", "throw {thing} to {other}", "throw {thing} in {other}",
    "throw {thing} into {other}", "throw {thing} {way}", "toss {thing}",
], "{Actor} [think] better of throwing {thing}.");
everyday_verb("show", ["show {thing} to {other}", "show {other} {thing}"], "{Other} [show] no interest in {thing}.");
everyday_verb("point", ["point at {thing}", "point to {thing}", "point {thing} at {other}"],
    "{Actor} [point], and nothing comes of it.");
everyday_verb("rub", [
    "rub {thing}", "polish {thing}", "clean {thing}", "wipe {thing}", "wash {thing}", "dust {thing}",
    "rub {thing} with {other}", "rub {thing} on {other}",
], "{Actor} [rub] {thing}, with no change to show for it.");
everyday_verb("wave", ["wave", "wave {thing}", "wave at {thing}", "wave to {thing}", "wave {thing} at {other}"],
    "{Actor} [wave], and nothing comes of it.");
everyday_verb("knock", [
    "knock", "knock on {thing}", "knock at {thing}", "knock {thing}", "tap {thing}", "tap on {thing}",
], "{Actor} [knock] on {thing}. Nobody answers.");
everyday_verb("blow", ["blow {thing}", "blow on {thing}", "blow out {thing}", "blow into {thing}", "blow in {thing}"],
    "{Actor} [blow] on {thing}, and nothing comes of it.");
everyday_verb("tie", [
    "tie {thing}", "tie {thing} to {other}", "tie {thing} with {other}", "attach {thing} to {other}",
    "fasten {thing} to {other}", "tie up {thing}",
], "{Actor} [see] no use in tying {thing}.");
everyday_verb("untie", ["untie {thing}", "untie {thing} from {other}", "unfasten {thing}", "detach {thing}"],
    "{Actor} [leave] {thing} as {they thing} [be].");
everyday_verb("fix", ["fix {thing}", "fix {thing} with {other}", "mend {thing}", "repair {thing}"],
    "{Actor} [see] no way to mend {thing}.");
everyday_verb("fill", ["fill {thing}", "fill {thing} with {other}"], "{Actor} [see] no use in filling {thing}.");
everyday_verb("pour", [
    "pour {thing}", "empty {thing}", "pour {thing} on {other}", "pour {thing} in {other}", "pour {thing} into {other}",
    "pour out {thing}",
], "{Actor} [see] no use in pouring {thing} away.");
everyday_verb("write", ["write", "write on {thing}", "write on {thing} with {other}", "write {words:text}"],
    "{Actor} [have] nothing worth writing.");
everyday_verb("play", ["play {thing}", "play with {thing}", "ring {thing}"],
    "{Actor} [get] no tune and no game out of {thing}.");
everyday_verb("use", ["use {thing}", "use {thing} on {other}", "use {thing} with {other}"],
    "Say what to do with {thing}: open, push, wear, or the like.");

// Force.
everyday_verb("attack", [
    "attack {thing}", "hit {thing}", "kick {thing}", "punch {thing}", "strike {thing}", "kill {thing}", "fight {thing}",
    "shoot {thing}", "attack {thing} with {other}", "hit {thing} with {other}", "kill {thing} with {other}",
    "strike {thing} with {other}",
], "{Actor} [have] no quarrel with {thing}.");
everyday_verb("break", [
    "break {thing}", "smash {thing}", "tear {thing}", "destroy {thing}", "break {thing} with {other}",
    "smash {thing} with {other}",
], "{Actor} would rather leave {thing} whole.");
everyday_verb("cut", [
    "cut {thing}", "chop {thing}", "slice {thing}", "cut {thing} with {other}", "chop {thing} with {other}",
], "{Actor} would rather leave {thing} whole.");
everyday_verb("dig", [
    "dig", "dig {thing}", "dig in {thing}", "dig up {thing}", "dig with {thing}", "dig {thing} with {other}",
    "dig in {thing} with {other}",
], "{Actor} [see] no reason to dig.");
everyday_verb("burn", [
    "burn {thing}", "burn {thing} with {other}", "set fire to {thing}", "light {thing} with {other}",
], "{Actor} would rather not set fire to {thing}.");

// People.
everyday_verb("wake", ["wake", "wake up", "wake {thing}", "wake up {thing}", "wake {thing} up"],
    "{Actor} cannot wake {thing}.");
everyday_verb("kiss", ["kiss {thing}", "hug {thing}", "embrace {thing}"], "{Actor} [be] not that fond of {thing}.");
everyday_verb("follow", "follow {thing}", "{Thing} [be] right here.");
everyday_verb("stay", [
    "stay", "stay here", "stay there", "stay put", "wait here", "stop", "stop following", "stop following {thing}",
], "{Actor} [stay] put.");
everyday_verb("goodbye", ["goodbye", "bye", "farewell"], "{Actor} [nod] goodbye.");
everyday_verb("feed", ["feed {thing}", "feed {thing} to {other}"], "{Actor} [see] no use in feeding {thing}.");
everyday_verb("ask_for", "ask {thing} for {topic}", "{Thing} [make] no offer.");
everyday_verb("talk_to", ["talk to {thing}", "speak to {thing}", "talk {thing}"], "{Thing} [say] nothing.");
everyday_verb("hello", ["hello", "hi", "hey", "good morning", "hello {thing}"], "{Actor} [get] no answer.");
everyday_verb("thank", ["thanks", "thank you", "thank {thing}", "sorry"], "Good manners are never wasted.");
everyday_verb("answer", ["answer {words:text}", "reply {words:text}"], "Nobody has asked anything.");
everyday_verb("yes", ["yes", "y", "ok"], "Nobody has asked, but it is good to be sure.");
everyday_verb("no", "no", "Nobody has asked, but it is good to be firm.");

// The body.
everyday_verb("eat", ["eat {thing}", "chew {thing}", "bite {thing}", "swallow {thing}"], "{Actor} cannot eat {thing}.");
everyday_verb("drink", ["drink", "drink {thing}", "sip {thing}", "drink from {thing}"],
    "{Actor} cannot drink {thing}.");
everyday_verb("sit_on", [
    "sit", "sit down", "sit on {thing}", "sit in {thing}", "sit at {thing}", "sit down on {thing}",
    "sit by {thing}", "sit near {thing}", "sit beside {thing}", "sit with {thing}", "sit down at {thing}",
], "{Actor} would rather not sit there.");
everyday_verb("lie_on", ["lie", "lie down", "lie on {thing}", "lie in {thing}", "lie down on {thing}"],
    "{Actor} would rather not lie on {thing}.");
everyday_verb("stand", ["stand", "stand up", "get up", "get down", "get off"], "{Actor} [be] already standing.");
everyday_verb("stand_on", ["stand on {thing}", "stand in {thing}"], "{Actor} would rather not stand on {thing}.");
everyday_verb("climb", [
    "climb", "climb {thing}", "climb on {thing}", "climb over {thing}", "climb up {thing}", "climb down {thing}",
], "{Actor} cannot climb {thing}.");
everyday_verb("enter", [
    "enter", "enter {thing}", "get in", "get in {thing}", "get into {thing}", "get on {thing}", "board {thing}",
    "go in {thing}", "go into {thing}", "climb in {thing}", "climb into {thing}",
    "jump in {thing}", "jump into {thing}",
], "{Actor} cannot get into {thing}.");
everyday_verb("leave", [
    "leave", "exit", "get out", "leave {thing}", "exit {thing}", "get out of {thing}", "get off {thing}",
], "{Actor} [be] not in or on {thing}.");
everyday_verb("jump", [
    "jump", "hop", "jump on {thing}", "jump over {thing}", "jump off {thing}", "jump down {thing}", "jump {way}",
], "{Actor} [jump], and [come] down in the same place.");
everyday_verb("swim", ["swim", "dive", "swim in {thing}"], "{Actor} would rather stay dry.");
everyday_verb("hide", ["hide", "hide in {thing}", "hide under {thing}", "hide behind {thing}"],
    "{Actor} [have] no need to hide.");
everyday_verb("sleep", ["sleep", "nap", "rest", "go to sleep"], "This is no time to sleep.");
everyday_verb("sing", ["sing", "hum", "whistle"], "{Actor} [manage] a few bars.");
everyday_verb("dance", "dance", "{Actor} [try] a step or two.");
everyday_verb("shout", ["shout", "yell", "scream", "shout {words:text}", "yell {words:text}"],
    "{Actor} [shout]. Nothing answers.");
everyday_verb("pray", "pray", "{Actor} [feel] a little calmer.");
everyday_verb("think", ["think", "think about {topic}", "ponder"], "{Actor} [think] it over.");

// For things that lack the class which would do it.
everyday_verb("open", ["open {thing}", "open {thing} with {other}"], "{Actor} cannot open {thing}.");
everyday_verb("close", ["close {thing}", "shut {thing}"], "{Actor} cannot close {thing}.");
everyday_verb("unlock", ["unlock {thing}", "unlock {thing} with {other}"], "{Thing} [have] no lock.");
everyday_verb("lock", ["lock {thing}", "lock {thing} with {other}"], "{Actor} cannot lock {thing} like that.");
everyday_verb("wear", ["wear {thing}", "put on {thing}", "put {thing} on"], "{Actor} cannot wear {thing}.");
everyday_verb("take_off", ["take off {thing}", "take {thing} off", "remove {thing}"],
    "{Actor} [be] not wearing {thing}.");
everyday_verb("turn_on", [
    "turn on {thing}", "turn {thing} on", "switch on {thing}", "switch {thing} on", "light {thing}", "start {thing}",
], "{Actor} cannot light {thing}, or turn {them thing} on.");
everyday_verb("turn_off", [
    "turn off {thing}", "turn {thing} off", "switch off {thing}", "switch {thing} off", "put out {thing}",
    "extinguish {thing}",
], "{Actor} cannot turn {thing} off.");
everyday_verb("put_in", [
    "put {thing} in {other}", "put {thing} into {other}", "insert {thing} in {other}", "insert {thing} into {other}",
], "{Actor} cannot put things in {other}.");
everyday_verb("put_on", [
    "put {thing} on {other}", "put {thing} onto {other}", "hang {thing} on {other}", "put {thing} under {other}",
], "{Actor} [find] no place for {thing} there.");
everyday_verb("buy", ["buy {thing}", "purchase {thing}"], "{Thing} [be] not for sale.");

// The game itself. `play/everyday_answers` does these.
everyday_verb("go_to", [
    "go to {thing:place}", "walk to {thing:place}", "return to {thing:place}", "go back to {thing:place}",
]);
everyday_verb("go_back", ["go back", "back", "return"]);
everyday_verb("exits", ["exits", "ways", "directions"]);
everyday_verb("score", ["score", "points"]);
everyday_verb("about", ["about", "credits", "info", "version"], "This is an askworld game. Type help for the verbs.");
everyday_verb("walkthrough", ["walkthrough", "solution"]);
everyday_verb("hint", ["hint", "hints", "clue", "hint {number:text}"],
    "This game has no hints. Examine things, talk to people, or type actions for what can be done.");

// More words for the verbs of `core/`.
everyday_phrases("person.examine", [
    "look {object}", "l {object}", "inspect {object}", "check {object}", "study {object}", "watch {object}",
    "describe {object}", "look on {object}", "look into {object}", "look out {object}", "look out of {object}",
    "what is {object}", "who is {object}",
]);
everyday_phrases("person.look", ["where am i", "look about"]);
everyday_phrases("person.take", [
    "carry {thing:object}", "hold {thing:object}", "pick {thing:object}", "steal {thing:object}",
    "catch {thing:object}",
]);
everyday_phrases("person.drop", ["discard {thing}", "throw away {thing}"]);
everyday_phrases("person.inventory", ["take inventory", "items"]);
everyday_phrases("person.talk_to", [
    "talk {person}", "hello {person}", "hi {person}", "speak with {person}", "chat with {person}",
]);
everyday_phrases("person.give", ["hand {thing} to {person}", "feed {thing} to {person}"]);
everyday_phrases("person.go", ["move {way}", "head {way}", "crawl {way}"]);
everyday_verb("who_am_i", "who am i");

// The answers for no noun, for a person, and for oneself.
sentences(#{
    smell_alone: "{Actor} [notice] no special smell.",
    listen_alone: "{Actor} [hear] nothing new.",
    knock_alone: "{Actor} [knock]. Nobody answers.",
    wake_alone: "{Actor} [be] wide awake.",
    drink_alone: "{Actor} [be] not thirsty.",
    sit_on_alone: "{Actor} [stay] on {their actor} feet.",
    lie_on_alone: "{Actor} [stay] on {their actor} feet.",
    climb_alone: "Say what to climb, or go up or down.",
    enter_alone: "{Actor} [be] there already.",
    wave_held: "{Actor} [wave] {thing}, and nothing comes of it.",
    follow_fixed: "{Actor} cannot follow {thing} anywhere.",
    feed_person: "Say what to give {thing}.",
    hands_off: "{Thing} might not care for that.",
    wake_person: "{Thing} [take] no notice.",
    to_oneself: "{Actor} [think] better of it.",
    score: "Your score is {score}.",
    score_out_of: "Your score is {score} out of {max_score}.",
    no_score: "This game keeps no score.",
});
