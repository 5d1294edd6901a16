/// How many items of `songs` are the very song `wanted`.
fn times_in(wanted, songs) {
    let total = 0;
    for song in songs {
        if song == wanted { total += 1; }
    }
    total
}

class("playlist", "object", #{ songs: [] });

/// The songs, in order.
fn playlist.songs() { this.songs }

/// Puts `song` at the end.
fn playlist.add(song) { this.songs.push(song); }

/// Plays each song.
fn playlist.play_all() {
    for song in this.songs { song.play(); }
}

/// A new playlist with the very same songs.
fn playlist.copy() {
    let other = make_playlist();
    for song in this.songs { other.add(song); }
    other
}

/// A new playlist with new songs of the same names.
fn playlist.deep_copy() {
    let other = make_playlist();
    for song in this.songs { other.add(make_song(song.name())); }
    other
}
