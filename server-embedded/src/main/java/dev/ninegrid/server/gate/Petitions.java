package dev.ninegrid.server.gate;

import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.Peer;
import dev.ninegrid.server.net.RateLimit;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.netty.util.concurrent.Ticker;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Answers the requests of one player that may be refused. */
final class Petitions {
    private static final RateLimit CHAT = RateLimit.perSecond(20, 4);

    /** Each costs a look into the database. */
    private static final RateLimit MODERATION = RateLimit.perSecond(10, 1);

    private final Gate gate;
    private final ZoneLink zone;
    private final ZoneMessage.Join join;
    private final Peer peer;
    private final Bucket chatAllowance;
    private final Bucket moderationAllowance;

    Petitions(Gate gate, ZoneLink zone, ZoneMessage.Join join, Peer peer, Ticker ticker) {
        this.gate = gate;
        this.zone = zone;
        this.join = join;
        this.peer = peer;
        chatAllowance = CHAT.newBucket(ticker);
        moderationAllowance = MODERATION.newBucket(ticker);
    }

    void knock(Wire.Knock knock) {
        int request = knock.getRequest();
        if (!gate.isSandbox()) {
            refuse(
                    request,
                    Wire.Answer.Code.FORBIDDEN,
                    "This server lets no player ask for a knockback. Play locally, or start it with --sandbox.");
            return;
        }
        try {
            zone.send(new ZoneMessage.Knock(join.seat(), new Knockback(knock.getHeading(), knock.getDistance())));
            answer(request, Wire.Answer.newBuilder());
        } catch (IllegalArgumentException tooLong) {
            refuse(request, Wire.Answer.Code.INVALID, String.valueOf(tooLong.getMessage()));
        }
    }

    void say(Wire.Say say, int unitId) {
        if (isAllowed(say.getRequest(), chatAllowance, "You are chatting too fast. Wait a moment and send it again.")
                && isValid(say.getRequest(), PlayerText.chatProblem(say.getText()))) {
            gate.broadcast(Wire.ServerMessage.newBuilder()
                    .setChat(Wire.Chat.newBuilder()
                            .setChannel(Protocol.WORLD_CHANNEL)
                            .setUnit(unitId)
                            .setFrom(join.identity().name())
                            .setText(PlayerText.clean(say.getText()))));
            answer(say.getRequest(), Wire.Answer.newBuilder());
        }
    }

    void moderate(Wire.Moderate order) {
        if (isAllowed(
                        order.getRequest(),
                        moderationAllowance,
                        "That was too many in a row. Wait a moment and try again.")
                && isValid(order.getRequest(), PlayerText.nameProblem(order.getName()))) {
            var unused = gate.moderate(join.identity(), order)
                    .thenAccept(verdict -> answer(order.getRequest(), verdict.toBuilder()));
        }
    }

    private boolean isAllowed(int request, Bucket allowance, String otherwise) {
        ConsumptionProbe probe = allowance.tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            answer(
                    request,
                    Wire.Answer.newBuilder()
                            .setCode(Wire.Answer.Code.TOO_SOON)
                            .setReason(otherwise)
                            .setRetryAfterMs(1 + (int) TimeUnit.NANOSECONDS.toMillis(probe.getNanosToWaitForRefill())));
        }
        return probe.isConsumed();
    }

    private boolean isValid(int request, Optional<String> problem) {
        problem.ifPresent(reason -> refuse(request, Wire.Answer.Code.INVALID, reason));
        return problem.isEmpty();
    }

    private void refuse(int request, Wire.Answer.Code code, String reason) {
        answer(request, Wire.Answer.newBuilder().setCode(code).setReason(reason));
    }

    private void answer(int request, Wire.Answer.Builder answer) {
        peer.outbox().send(Wire.ServerMessage.newBuilder().setAnswer(answer.setRequest(request)));
    }
}
