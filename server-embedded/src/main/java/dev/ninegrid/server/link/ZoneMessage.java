package dev.ninegrid.server.link;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import java.util.List;

/** A message from a gate to a zone, about one of the gate's connections. */
public sealed interface ZoneMessage {
    UserMessage WHILE_LEAVING = UserMessage.of("You are on your way to another map.");
    UserMessage PLAYS_ELSEWHERE =
            UserMessage.of("Your account has logged in on another server of this world, or has been deleted.");
    UserMessage NOT_ANSWERING =
            UserMessage.of("This map's server does not answer. Stay on: play goes on when it or another does.");

    ConnectionRef connection();

    /** Addresses one connection by its gate and its id there. The methods are those of {@link GateLink}. */
    record ConnectionRef(GateLink gate, int id) {
        public void attach(int zone) {
            gate.attach(id, zone);
        }

        public void detach() {
            gate.detach(id);
        }

        public void release(Code code, UserMessage reason) {
            gate.release(id, code, reason);
        }

        public void dropConnection() {
            gate.dropConnection(id);
        }

        public void report(Wire.ZoneReport report, List<ConnectionRef> connections) {
            gate.report(id, report, connections);
        }

        public void trace(Wire.ClickTrace trace, long arrivedNanos) {
            gate.trace(id, trace, arrivedNanos);
        }

        public void tell(Wire.ServerMessage message) {
            gate.tell(id, message);
        }

        public void warn(UserMessage text) {
            tell(Wire.ServerMessage.newBuilder()
                    .setNotice(UserMessageCodec.notice(text, true))
                    .build());
        }

        public void answer(int request, Wire.Answer.Code code, UserMessage sentence) {
            tell(Wire.ServerMessage.newBuilder()
                    .setAnswer(UserMessageCodec.answer(code, sentence).setRequest(request))
                    .build());
        }
    }

    /**
     * Gives the connection a unit. If the player already has one, this connection takes it over.
     *
     * @param lastInput the sequence number after which this connection's inputs begin
     */
    record Join(ConnectionRef connection, Identity identity, Wire.Sync sync, int lastInput) implements ZoneMessage {}

    /** The connection has dropped. The unit stays for the grace period. */
    record Away(ConnectionRef connection) implements ZoneMessage {}

    record Leave(ConnectionRef connection) implements ZoneMessage {}

    /** The time is that of their arrival at the gate, on the gate's clock. */
    record Inputs(ConnectionRef connection, List<Input> inputs, long arrivedNanos) implements ZoneMessage {
        public int lastSequence() {
            return inputs.get(inputs.size() - 1).sequence();
        }
    }

    /** The inputs up to this sequence number were lost, so the client's prediction must not wait for them. */
    record Skip(ConnectionRef connection, int lastInput) implements ZoneMessage {}

    record Knock(ConnectionRef connection, Knockback knockback) implements ZoneMessage {}

    /** One of the game's actions or slash commands, which gets an answer. */
    record Act(ConnectionRef connection, Wire.Act act) implements ZoneMessage {}

    record Sync(ConnectionRef connection, Wire.Sync sync) implements ZoneMessage {}

    /** Asks for a new epoch, with snapshots of the whole view. */
    record Refresh(ConnectionRef connection) implements ZoneMessage {}

    /** The diagnostics that any player may request for their own view. */
    record Debug(ConnectionRef connection, Wire.Debug wanted) implements ZoneMessage {}

    /** A debug order from a player whose debug role has been checked. It gets an answer. */
    record Order(ConnectionRef connection, Wire.DebugOrder order) implements ZoneMessage {
        public void answer(Wire.Answer.Code code, UserMessage sentence) {
            connection.answer(order.getRequest(), code, sentence);
        }

        public void grant(UserMessage sentence) {
            answer(Wire.Answer.Code.OK, sentence);
        }

        public void refuse(UserMessage reason) {
            answer(Wire.Answer.Code.INVALID, reason);
        }
    }

    /** Answers with an error, if this kind of message gets an answer. */
    default void reject(UserMessage reason) {
        if (this instanceof Act act) {
            connection().answer(act.act().getRequest(), Wire.Answer.Code.UNAVAILABLE, reason);
        } else if (this instanceof Order order) {
            order.answer(Wire.Answer.Code.UNAVAILABLE, reason);
        }
    }
}
