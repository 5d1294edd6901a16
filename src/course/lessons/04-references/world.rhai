//! A song counts how often it is played.

class("song", "object", #{ plays: 0 });

/// Plays the song once.
fn song.play() { this.plays += 1; }

/// How many times it has been played.
fn song.plays() { this.plays }
