//! Keeps a secret from other files.

class("vault", "object", #{ secret: 42 });
sealed("vault");

/// Whether `n` is the secret.
fn vault.is_secret(n) { n == this.combination() }

private fn vault.combination() { this.secret }
