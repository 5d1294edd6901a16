//! Spelling and punctuation, which are the same whoever tells the story.

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const PRONOUNS = #{
    I: #{ they: "I", them: "me", their: "my", themselves: "myself" },
    you: #{ they: "you", them: "you", their: "your", themselves: "yourself" },
    he: #{ they: "he", them: "him", their: "his", themselves: "himself" },
    she: #{ they: "she", them: "her", their: "her", themselves: "herself" },
    it: #{ they: "it", them: "it", their: "its", themselves: "itself" },
    they: #{ they: "they", them: "them", their: "their", themselves: "themselves" },
};

/// Text with a capital, and with a full stop unless it has an ending of its own.
fn as_sentence(text) { with_full_stop(with_capital(text)) }

/// Text with a capital at its start.
fn with_capital(text) { text.sub_string(0, 1).to_upper() + text.sub_string(1) }

/// Text with a full stop, unless it has an ending of its own.
fn with_full_stop(text) {
    let is_finished = [".", "!", "?", ".\"", "!\"", "?\""].some(|mark| text.ends_with(mark));
    if is_finished || text == "" { text } else { text + "." }
}

/// A word with the ending of a plural, or of a verb after "it".
fn with_s(word) {
    if ["s", "x", "z", "ch", "sh"].some(|ending| word.ends_with(ending)) { return word + "es"; }
    let loses_y = word.len() > 1 && word[-1] == 'y' && word[-2] !in "aeiou";
    if loses_y { word.sub_string(0, word.len() - 1) + "ies" } else { word + "s" }
}

/// "a, b and c", with `conjunction` before the last.
fn in_series(items, conjunction) {
    let last = items.pop() ?? "";
    if items.is_empty() { `${last}` } else { `${joined(items, ", ")} ${conjunction} ${last}` }
}

/// A pronoun in the `form` of "they", "them", "their" or "themselves".
fn pronoun_form(pronoun, form) { global::PRONOUNS[pronoun][form] }

/// The number that a word such as "two" or "2" stands for, or `()`.
fn number_meant(word) {
    if word in global::NUMBERS { return global::NUMBERS.index_of(word) + 1; }
    if word.len() in 1..7 && word.to_chars().all(|c| c in "0123456789") { parse_int(word) }
}

/// A number from one to twelve as a word, and a greater one in digits.
fn number_word(number) { global::NUMBERS.get(number - 1) ?? `${number}` }
