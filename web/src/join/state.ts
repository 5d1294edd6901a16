// The player's seat in the world that served this page.

import { Connection } from "../served/connection";
import { serverOf, takeSecrets } from "../served/links";
import { Seat } from "../served/seat";

export const secrets = takeSecrets();
export const connection = new Connection(serverOf(location.href), "member");
export const seat = new Seat(connection);
