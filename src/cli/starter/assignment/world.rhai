//! What every submission is loaded over. The class `stall` is the student's to write.

class("apple", "thing");

make_place("market");
