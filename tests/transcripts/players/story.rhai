import "hall";

story("you");
