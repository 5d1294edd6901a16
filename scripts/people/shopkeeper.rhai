//! A person who sells things for money, and lets nothing go for less.

import "things/money";

class("shopkeeper", "person", #{ prices: table() });

/// Puts `thing` up for sale.
fn shopkeeper.stock(thing, price) {
    install_object(thing, this);
    this.prices[thing] = price;
}

/// What `thing` costs, or `()` if it is not for sale.
fn shopkeeper.price_of(thing) { if holder_of(thing) == this { this.prices[thing] } }

/// Nothing leaves the shop unpaid.
fn shopkeeper.why_not_part_with(thing, taker) {
    let price = this.price_of(thing);
    if price == () { return sentence("will_not_part", taker, thing, this); }
    sentence("must_be_bought", taker, thing, price)
}

/// Adds the price list.
fn shopkeeper.description() {
    let me = this;
    let wares = this.get_possessions().filter(|it| me.price_of(it) != ());
    let offers = wares.map(|it| sentence("offer", (), it, me.price_of(it)));
    super.description() + if offers.is_empty() { "" } else { remark("is_selling", this, #{ offers: offers }) }
}

/// Sells `thing` to `buyer`.
fn shopkeeper.sell(thing, buyer) {
    if refused(this.why_not_sell(thing, buyer), buyer) { return false; }
    let price = this.prices.remove(thing);
    buyer.pay(price, this);
    thing.pass_to(buyer);
    recount(buyer, "buy", thing, price);
    buyer.report("buy", #{ thing: thing, from: this });
    true
}
verb("shopkeeper.sell", "buy {thing} from {this}", #{ listed: false });

/// Why the shopkeeper will not sell `thing` to `buyer`, or `()`.
fn shopkeeper.why_not_sell(thing, buyer) {
    let price = this.price_of(thing);
    if price == () || buyer == this || !buyer.can_reach(thing) { return sentence("not_for_sale", buyer, thing); }
    if buyer.funds() < price { sentence("too_dear", buyer, #{ thing: thing, price: price, funds: buyer.funds() }) }
}

/// Buys `thing` from the shopkeeper who has it.
fn person.buy(thing) { !refused(this.why_not_buy(thing), this) && thing.owner().sell(thing, this) }
verb("person.buy", ["buy {thing}", "purchase {thing}", "pay for {thing}"]);

/// Why the person cannot buy `thing`, or `()`.
fn person.why_not_buy(thing) {
    let seller = if instance_of(thing, "thing") { thing.owner() };
    if instance_of(seller, "shopkeeper") { return seller.why_not_sell(thing, this); }
    sentence("not_for_sale", this, thing)
}
