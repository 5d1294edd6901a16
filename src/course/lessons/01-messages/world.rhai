//! A kettle holds water, boils it and pours it.

class("kettle", "object", #{ size: 6, cups: 0, is_hot: false, boilings: 0 });

/// How many cups of water it holds.
fn kettle.cups() { this.cups }

/// How many more cups would fit.
fn kettle.room() { this.size - this.cups }

/// Whether its water is hot.
fn kettle.is_hot() { this.is_hot }

/// How many times it has been boiled.
fn kettle.boilings() { this.boilings }

/// Adds cold water, and answers how many cups it now holds.
fn kettle.fill(cups) {
    if type_of(cups) != "i64" { throw "`fill` takes a whole number, with no quotes, as in fill(2)"; }
    if cups < 0 { throw `${this.name()} cannot be filled with ${cups} cups`; }
    if cups > this.room() { throw `${this.name()} has room for ${this.room()} more, so ${cups} would overflow`; }
    if cups > 0 { this.is_hot = false; }
    this.cups += cups;
    this.cups
}

/// Heats the water.
fn kettle.boil() {
    if this.cups == 0 { throw `${this.name()} is empty: fill it before you boil it`; }
    this.is_hot = true;
    this.boilings += 1;
    "boiled"
}

/// Pours one cup, and answers "tea" or "cold water".
fn kettle.pour() {
    if this.cups == 0 { throw `${this.name()} is empty: fill it before you pour`; }
    let drink = if this.is_hot { "tea" } else { "cold water" };
    this.cups -= 1;
    if this.cups == 0 { this.is_hot = false; }
    drink
}

make_kettle("copper");
make_kettle("steel", #{ size: 8 });
