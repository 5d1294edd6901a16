//! Lowers `a.b[i].c(x).d` into one node for each message, with the place that holds its receiver.
//!
//! Rhai would copy each link, hold a lock on the first, and write the copies back afterwards.
//! That undoes what a message did to the slot that it was sent through.

use rhai::{ASTFlags, BinaryExpr, Expr, OpAssignment};

use super::lower::Lowering;
use super::tokens::unreserved;
use super::{Body, Field, Node, PathStep, PathStepKind, Place, Root};

enum Link<'a> {
    /// A property or a method call.
    Member(&'a Expr),
    Index(&'a Expr),
}

/// Takes Rhai's right-nested chain apart. Answers its root, and adds each link with whether it
/// follows a `?`.
fn unchain<'a>(chain: &'a Expr, links: &mut Vec<(Link<'a>, bool)>) -> &'a Expr {
    let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else {
        return chain;
    };
    let root = unchain(&pair.lhs, links);
    let mut rest = &pair.rhs;
    let mut is_index = matches!(chain, Expr::Index(..));
    let mut flags = *flags;
    loop {
        let link = if is_index { Link::Index } else { Link::Member };
        let is_optional = flags.contains(ASTFlags::NEGATED);
        match rest {
            Expr::Dot(pair, next_flags, _) | Expr::Index(pair, next_flags, _)
                if !(is_index && flags.contains(ASTFlags::BREAK)) =>
            {
                links.push((link(&pair.lhs), is_optional));
                (is_index, flags, rest) = (matches!(rest, Expr::Index(..)), *next_flags, &pair.rhs);
            }
            last => {
                links.push((link(last), is_optional));
                return root;
            }
        }
    }
}

impl Lowering {
    pub(super) fn assignment(&mut self, operator: &OpAssignment, sides: &BinaryExpr) -> Node {
        let place = self.place(&sides.lhs);
        let value = self.expression(&sides.rhs);
        match operator.get_op_assignment_info() {
            Some((_, _, token, ..)) => Node::Update(Box::new((
                place,
                self.operator(token, operator.position()),
                value,
            ))),
            None => Node::Assign(Box::new((place, value))),
        }
    }

    pub(super) fn chain(&mut self, chain: &Expr) -> Node {
        match self.place(chain) {
            Place {
                root: Root::Expression(last_send),
                steps,
                ..
            } if steps.is_empty() => last_send,
            place => Node::Read(Box::new(place)),
        }
    }

    fn place(&mut self, chain: &Expr) -> Place {
        let mut links = Vec::new();
        let root = unchain(chain, &mut links);
        let mut spot = self.spot(root.position());
        let mut root = self.root(root);
        let mut steps = Vec::new();
        let mut is_optional = false;
        for (link, follows_question_mark) in links {
            is_optional |= follows_question_mark;
            match link {
                Link::Index(index) => {
                    let kind = PathStepKind::Index(self.expression(index));
                    steps.push(PathStep {
                        kind,
                        spot: self.spot(index.start_position()),
                    });
                }
                Link::Member(Expr::MethodCall(call, at)) => {
                    root = Root::Expression(match root {
                        Root::Variable(variable)
                            if steps.is_empty() && unreserved(&call.name) == "is_shared" =>
                        {
                            Node::IsShared(variable)
                        }
                        root => {
                            let steps = std::mem::take(&mut steps).into();
                            let place = Place {
                                root,
                                steps,
                                is_optional,
                                spot: self.spot(*at),
                            };
                            Node::Send(Box::new((place, self.call(call, *at))))
                        }
                    });
                }
                Link::Member(property) => {
                    spot = self.spot(property.position());
                    steps.push(PathStep {
                        kind: PathStepKind::Field(self.field(property)),
                        spot,
                    });
                }
            }
        }
        Place {
            root,
            steps: steps.into(),
            is_optional,
            spot,
        }
    }

    fn root(&mut self, root: &Expr) -> Root {
        if matches!(root, Expr::Variable(variable, ..) if unreserved(&variable.1) == Body::SUPER) {
            return Root::Super;
        }
        match self.expression(root) {
            Node::Receiver => Root::Receiver,
            // A block that answers a variable answers a copy of it.
            Node::Variable(variable) if !matches!(root, Expr::Stmt(_)) => Root::Variable(variable),
            Node::Global(global) => Root::Global(global),
            other => Root::Expression(other),
        }
    }

    fn field(&mut self, property: &Expr) -> Field {
        let name = if let Expr::Property(names, _) = property {
            unreserved(&names.2)
        } else {
            ""
        };
        Field {
            name: name.into(),
            slot: super::member_name(name, self.piece.owner),
            site: self.site(),
            property: property.clone(),
        }
    }
}
