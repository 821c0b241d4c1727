package dev.ninegrid.server.link;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import java.util.List;

/** What a gate tells a zone about one of its connections. */
public sealed interface ZoneMessage {
    String WHILE_LEAVING = "You are on your way to another map.";
    String PLAYS_ELSEWHERE = "Your account has logged in on another server of this world, or has been deleted.";
    String NOT_ANSWERING = "This map's server does not answer. Stay on: play goes on when it or another does.";

    ConnectionRef connection();

    /** One connection: its gate, and the number that it has there. Its methods are those of {@link GateLink}, for it. */
    record ConnectionRef(GateLink gate, int id) {
        public void attach(int zone) {
            gate.attach(id, zone);
        }

        public void detach() {
            gate.detach(id);
        }

        public void release(Code code, String reason) {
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

        public void warn(String text) {
            tell(Wire.ServerMessage.newBuilder()
                    .setNotice(Wire.Notice.newBuilder().setText(text).setWarning(true))
                    .build());
        }

        public void answer(int request, Wire.Answer.Code code, String sentence) {
            tell(Wire.ServerMessage.newBuilder()
                    .setAnswer(Wire.Answer.newBuilder()
                            .setRequest(request)
                            .setCode(code)
                            .setReason(sentence))
                    .build());
        }
    }

    /**
     * Gives the player a unit: the one that they have, if they do, whichever seat held it.
     *
     * @param lastInput the number after which this seat's inputs begin
     */
    record Join(ConnectionRef connection, Identity identity, Wire.Sync sync, int lastInput) implements ZoneMessage {}

    /** The link has dropped, so the unit stands for the grace period. */
    record Away(ConnectionRef connection) implements ZoneMessage {}

    record Leave(ConnectionRef connection) implements ZoneMessage {}

    /** The time is when they reached the gate, on its clock. */
    record Inputs(ConnectionRef connection, List<Input> inputs, long arrivedNanos) implements ZoneMessage {}

    /** The inputs up to this one have been lost, and the player's prediction is not to wait for them. */
    record Skip(ConnectionRef connection, int lastInput) implements ZoneMessage {}

    record Knock(ConnectionRef connection, Knockback knockback) implements ZoneMessage {}

    /** One of the game's actions or slash commands, which gets an answer. */
    record Act(ConnectionRef connection, Wire.Act act) implements ZoneMessage {}

    record Sync(ConnectionRef connection, Wire.Sync sync) implements ZoneMessage {}

    /** Asks for a new epoch, with snapshots of the whole view. */
    record Refresh(ConnectionRef connection) implements ZoneMessage {}

    /** What any player may ask to be told of their own view. */
    record Debug(ConnectionRef connection, Wire.Debug wanted) implements ZoneMessage {}

    /** From a player who has been found to have the debug role. It gets an answer. */
    record Order(ConnectionRef connection, Wire.DebugOrder order) implements ZoneMessage {
        public void answer(Wire.Answer.Code code, String sentence) {
            connection.answer(order.getRequest(), code, sentence);
        }

        public void grant(String sentence) {
            answer(Wire.Answer.Code.OK, sentence);
        }

        public void refuse(String reason) {
            answer(Wire.Answer.Code.INVALID, reason);
        }
    }

    /** Answers it, if it is one that gets an answer. */
    default void reject(String reason) {
        if (this instanceof Act act) {
            connection().answer(act.act().getRequest(), Wire.Answer.Code.UNAVAILABLE, reason);
        } else if (this instanceof Order order) {
            order.answer(Wire.Answer.Code.UNAVAILABLE, reason);
        }
    }
}
