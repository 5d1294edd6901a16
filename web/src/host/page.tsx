// The host's page: what the class may see comes first, and what is for the host lies below it.

import { Field, JoinForm } from "../served/join_form";
import { ConnectionNote } from "../served/seat_prompt";
import { Console } from "./console";
import { Course } from "./course";
import { Guests } from "./guests";
import { Invitation } from "./invitation";
import { Members } from "./members";
import { Records } from "./records";
import { Said } from "./said";
import { complaint, connection, fetchOverview, overview, usePolling } from "./state";
import { WorldMap } from "./world_map";
import "./page.css";

const OVERVIEW_PAUSE_MS = 1000;

export function Page() {
  if (connection.welcome.value) return <Panels />;
  // A whole link may be pasted.
  const join = ({ key = "" }) => connection.resume(key.replace(/^.*#key=/, ""));
  return (
    <main class="door">
      <h1>The host’s page</h1>
      <p class="faint">Open the host’s link that the server printed, or paste it here.</p>
      <JoinForm connection={connection} onJoin={join}>
        <Field label="Host’s key" name="key" isSecret />
      </JoinForm>
    </main>
  );
}

function Panels() {
  usePolling(fetchOverview, OVERVIEW_PAUSE_MS);
  const now = overview.value;
  return (
    <main class="host">
      <div class="banners">
        <ConnectionNote connection={connection} />
        {now?.trouble && <p role="alert">{now.trouble}</p>}
        {complaint.value && (
          <p class="row" role="alert">
            {complaint} <button onClick={() => (complaint.value = undefined)}>Close</button>
          </p>
        )}
      </div>
      <h1>{connection.welcome.value?.title}</h1>
      {now && (
        <div class="panels">
          <Invitation overview={now} />
          <WorldMap overview={now} />
          <Members members={now.members} />
          <Guests overview={now} />
          <Course />
          <Said members={now.members} />
          <Console />
          <Records />
        </div>
      )}
    </main>
  );
}
