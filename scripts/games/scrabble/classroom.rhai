//! A word list without slurs. The list of them was written by a model, and is surely incomplete.

// In ROT13, so that nobody meets them by opening this file.
const SLURS = `
nob obpur obuhax ohyyqlxr puvanzna puvanzra puvax pbbyvr pbba qntb qntbrf qnexrl qnexvr qnexl qlxr qlxrl snt snttbg
snttbgevrf snttbgel snttbgl snttl tbbx tbl tblvz tblvfu tevatn tevatb tlc tlccrq tlccre tlccvat tlcfgre unbyr uror
ubzb ubaxrl ubaxvr ubaxl uhaxrl uhaxvr wrj wrjrq wrjvat wvtnobb xnssve xnsve xnanxn xvxr xenhg yrfob yrm yrmmrf
yrmmvr yrmml zvpx zbatbybvq zhynggb zhynggbrf anapr anapl arterff arteb artebrf artebvq avttn avttre bpgbebba bsnl
cncvfz cncvfg cncvfgvp cncvfgel crpxrejbbq cvpnavaal cvpxnavaal cbynpx cbzzvr cbzzl cbbs cbbsgnu cbbsgre cbbsl cbbir
cbcrel cbcvfu dhnqebba enturnq erqarpx erqfxva ergneq ergneqngr fnzob fpuinegmr fpujnegmr furrarl furravr furral
furtrgm furznyr fuvpxfn fuvxfn fuvxfr fuvxfru fuxbgmvz fcnfgvp fcnm fcnmm fcnmmrf fcvp fcvpx fcvx fdhnj gbjryurnq
genaavr genaal jrgonpx juvgrl juvgl jbt jbc lvq`;

/// The text of a word list, or with `()` of Wordnik's, less the slurs and their plurals.
fn classroom_words(words) { words_without(lexicon(words), slur_words()) }

/// The slurs and their plurals, in lower case.
fn slur_words() {
    let unwanted = [];
    for coded in words_in(global::SLURS) {
        let word = joined(coded.to_chars().map(|c| "nopqrstuvwxyzabcdefghijklm"[c.to_int() - 'a'.to_int()]), "");
        unwanted += [word, word + "s"];
        if word.ends_with("y") { unwanted.push(word.sub_string(0, word.len() - 1) + "ies"); }
        if word.ends_with("ss") { unwanted.push(word + "es"); }
    }
    unwanted
}
