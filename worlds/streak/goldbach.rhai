//! An officer who looks for an even number that is not the sum of two primes, and leaves the Green if he finds one.
//! His first tick ends only if Goldbach's conjecture is false, so the answer is unknown.

import "world";

class("goldbach_officer", "police_officer", #{ even: 4 });

/// Tries even numbers until one fails, and then goes off duty.
fn goldbach_officer.clock_tick() {
    if this.location() != the("green") { return; }
    while is_sum_of_two_primes(this.even) { this.even += 2; }
    this.move_to(the("new-dorms"));
}

private fn is_sum_of_two_primes(even) {
    for part in 2..=even / 2 {
        if is_prime(part) && is_prime(even - part) { return true; }
    }
    false
}

private fn is_prime(n) {
    let divisor = 2;
    while divisor * divisor <= n && n % divisor != 0 { divisor += 1; }
    divisor * divisor > n
}

post_officer(make_goldbach_officer("officer-goldbach"), the("green"));
