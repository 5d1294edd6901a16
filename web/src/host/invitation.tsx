// How to join, large enough for the back of the room.

import { linkWith } from "../served/links";
import type { Overview } from "../served/protocol";
import { QrCode } from "../served/shown_link";
import { act } from "./state";
import "./invitation.css";

export function Invitation({ overview: { url, code } }: { overview: Overview }) {
  const link = linkWith(url, "code", code);
  const changeCode = () => {
    if (confirm("The present code and link will stop working. Those who have joined stay."))
      void act({ request: "new_code" });
  };
  return (
    <section class="invitation" aria-label="Join">
      <div class="row">
        <h2>Join</h2>
        <button onClick={changeCode}>Change the code</button>
      </div>
      <QrCode link={link} />
      <p class="address">
        <a href={link} target="_blank">
          {url}
        </a>
      </p>
      <p class="faint">with the code</p>
      <p class="code">{code}</p>
      <p class="whole faint">{link}</p>
    </section>
  );
}
