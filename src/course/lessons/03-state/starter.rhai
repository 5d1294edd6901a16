class("card", "object", #{ stamps: 0 });

// Write the card's methods here.

// Write the class `tip_jar` here.
