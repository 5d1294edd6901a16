//! The game being played, as a puzzle. `askworld explore` uses it for a world that has no puzzle of its own.

import "actions";

class("adventure_puzzle", "puzzle", #{ player: () });

/// Takes the character who is being played.
fn adventure_puzzle.init() { this.player = current_player(); }

/// The player's `actions`, each with the send that it stands for.
fn adventure_puzzle.moves() { this.player.possible_sends() }

/// Carries out a command, without remembering it for `again` and `it`, which would make equal states differ.
fn adventure_puzzle.perform(send) { this.player.take_turn_with([send]); }

/// Whether the player has won.
fn adventure_puzzle.is_won() { exists(this.player) && this.player.has_won() }

/// Whether the player has lost, or is no more.
fn adventure_puzzle.is_lost() { !exists(this.player) || this.player.has_lost() }
