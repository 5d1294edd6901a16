//! Reads a frame, sees that its sender may ask that, and ends it with one reply.

use std::time::Instant;

use super::delivery::Actor;
use super::mail::ClientId;
use super::members::MemberId;
use super::post::Identity;
use super::protocol::{Notice, Refusal, Request, ServedFault};
use super::{Failure, Served, Server, refuse};

impl Request {
    /// How many ordinary requests it counts as.
    fn cost(&self) -> f64 {
        match self {
            Self::Files { .. } | Self::Revert { .. } | Self::Withdraw => 15.0,
            Self::World | Self::Version { .. } => 5.0,
            _ => 1.0,
        }
    }

    /// A page asks for the others by itself.
    fn is_users_act(&self) -> bool {
        !matches!(self, Self::Scene | Self::Board | Self::Versions)
    }
}

impl Server {
    /// Answers why it was refused, if it was.
    pub(super) fn take_frame(&mut self, client: ClientId, frame: &str) -> Option<Refusal> {
        let Some(identity) = self.post.identity(client) else {
            return Some(Refusal::Right);
        };
        let outcome = match serde_json::from_str(frame) {
            Ok(request) => self.answer(client, identity, request),
            Err(error) => refuse(
                Refusal::Malformed,
                format!("that is not a request: {error}"),
            ),
        };
        let refusal = match outcome {
            Err(Failure::Refused(refusal, _)) => Some(refusal),
            _ => None,
        };
        let reply = outcome.unwrap_or_else(|failure| Notice::Failed {
            fault: self.explain(identity, &failure),
            refusal,
        });
        self.post.send(client, &reply);
        refusal
    }

    pub(super) fn explain(&mut self, identity: Identity, failure: &Failure) -> ServedFault {
        match (failure, identity) {
            (Failure::Failed(fault), Identity::Member(id)) => self.fault_for_maker(id, fault),
            (Failure::Failed(fault) | Failure::Refused(_, fault), _) => fault.into(),
        }
    }

    fn answer(&mut self, client: ClientId, identity: Identity, request: Request) -> Served<Notice> {
        match (identity, request) {
            (Identity::Stranger, Request::Join(credentials)) => self.join(client, credentials),
            (Identity::Stranger, _) => refuse(Refusal::Right, "join first"),
            (_, Request::Join(_)) => refuse(Refusal::Right, "this connection has joined already"),
            (Identity::Host, request) => self.answer_host(request),
            (Identity::Member(id), request) => {
                if !self.members[id].allowance.take(request.cost()) {
                    return refuse(
                        Refusal::Limit,
                        "too many requests at once; wait a moment, and try again",
                    );
                }
                let start = Instant::now();
                if request.is_users_act() {
                    self.members[id].active_at = start;
                }
                let outcome = self.answer_member(client, id, request);
                self.members[id].allowance.charge_for(start.elapsed());
                outcome
            }
        }
    }

    fn answer_member(
        &mut self,
        client: ClientId,
        id: MemberId,
        request: Request,
    ) -> Served<Notice> {
        let name = self.members[id].record.name.clone();
        match request {
            Request::Line { text } => self.play(client, id, &text),
            Request::Scene => Ok(Notice::holding(&self.scene(id)?)),
            Request::Board => Ok(Notice::done(self.board(id))),
            Request::Script { text } => self.run_script(id, &text),
            Request::Files { files, afresh } => self.take_files(id, files, afresh),
            Request::Withdraw => {
                self.dismiss(Actor::Author(id), &name)?;
                Ok(Notice::done(Some(
                    "Your files are out of the world.".into(),
                )))
            }
            Request::Versions => Ok(Notice::holding(&self.data.versions(&name)?)),
            Request::Version { number } => Ok(Notice::holding(&self.version(id, number)?)),
            Request::Revert { number } => self.take_files(id, self.version(id, number)?, false),
            Request::Progress(progress) => {
                self.store(Actor::Server, None, |data| {
                    data.put_progress(&name, &progress)
                })?;
                Ok(Notice::done(None))
            }
            Request::World => Ok(Notice::holding(&self.hosts_world())),
            _ => refuse(Refusal::Right, "only the host may do that"),
        }
    }
}
