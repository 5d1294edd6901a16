/// How many items of `songs` are the very song `wanted`.
fn times_in(wanted, songs) {
    // Count them.
}

class("playlist", "object", #{ songs: [] });

/// The songs, in order.
fn playlist.songs() { this.songs }

/// Puts `song` at the end. This has a bug.
fn playlist.add(song) {
    let songs = this.songs;
    songs.push(song);
}

/// Plays each song.
fn playlist.play_all() {
    // Use `for`.
}

/// A new playlist with the very same songs.
fn playlist.copy() {
    // Make a new one.
}

/// A new playlist with new songs of the same names.
fn playlist.deep_copy() {
    // Make new songs too.
}
