package dev.ninegrid.server.gate;

import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.RateLimit;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.github.bucket4j.Bucket;
import io.netty.util.concurrent.Ticker;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks, rate-limits and forwards one player's requests that get an answer: actions, moderation and debug orders. */
final class RequestHandler {

    private static final Logger LOG = LoggerFactory.getLogger(RequestHandler.class);

    /** Each moderation request costs a database query. */
    private static final RateLimit MODERATION = RateLimit.perSecond(10, 1);

    private static final RateLimit ACTIONS = RateLimit.perSecond(50, 25);
    private static final RateLimit ORDERS = RateLimit.perSecond(60, 30);

    private final GateDependencies gate;
    private final ZoneMessage.Join join;
    private final PeerConnection peer;
    private final OrderedWriter writer;
    private final Bucket moderationAllowance;
    private final Bucket actionAllowance;
    private final Bucket orderAllowance;
    private boolean controlsFrameRate;
    private CompletableFuture<?> lastOrder = CompletableFuture.completedFuture(null);

    RequestHandler(GateDependencies gate, ZoneMessage.Join join, PeerConnection peer, OrderedWriter writer) {
        this.gate = gate;
        this.join = join;
        this.peer = peer;
        this.writer = writer;
        Ticker ticker = gate.loop().ticker();

        moderationAllowance = MODERATION.newBucket(ticker);
        actionAllowance = ACTIONS.newBucket(ticker);
        orderAllowance = ORDERS.newBucket(ticker);
    }

    void knock(Wire.Knock knock) {
        answer(knock.getRequest(), () -> {
            if (!gate.sandbox()) {
                throw RequestRefusedException.forbidden(UserMessage.of(
                        "This server lets no player ask for a knockback. Play locally, or start it with --sandbox."));
            }
            try {
                gate.control()
                        .send(new ZoneMessage.Knock(
                                join.connection(), new Knockback(knock.getHeading(), knock.getDistance())));
            } catch (IllegalArgumentException tooLong) {
                throw RequestRefusedException.invalid(String.valueOf(tooLong.getMessage()));
            }
            return CompletableFuture.completedFuture(UserMessage.EMPTY);
        });
    }

    /** Answers only a refusal. The zone answers an action that reaches it. */
    void act(Wire.Act act) {
        try {
            RequestRefusedException.consumeOrRefuse(
                    actionAllowance,
                    UserMessage.of("That was too many actions in a row. Wait a moment and try again."));
            RequestRefusedException.refuseIf(
                    act.getArguments().isBlank() ? Optional.empty() : ChatLineSyntax.problem(act.getArguments()));
            gate.control().send(new ZoneMessage.Act(join.connection(), act));
        } catch (RequestRefusedException denied) {
            answer(act.getRequest(), () -> CompletableFuture.failedFuture(denied));
        }
    }

    void moderate(Wire.Moderate order) {
        answer(order.getRequest(), () -> {
            RequestRefusedException.consumeOrRefuse(
                    moderationAllowance, UserMessage.of("That was too many in a row. Wait a moment and try again."));
            RequestRefusedException.refuseIf(UntrustedText.nameProblem(order.getName()));
            return gate.control().moderate(join.identity(), order);
        });
    }

    /** Checks the debug role for each order, and keeps them in order. The zone answers an order that reaches it. */
    void order(Wire.DebugOrder order) {
        try {
            RequestRefusedException.consumeOrRefuse(
                    orderAllowance,
                    UserMessage.of("That was too many debug orders in a row. Wait a moment and try again."));
        } catch (RequestRefusedException denied) {
            answer(order.getRequest(), () -> CompletableFuture.failedFuture(denied));
            return;
        }
        lastOrder = lastOrder
                .thenCompose(done -> gate.control().requireDebugger(join.identity()))
                .whenComplete((granted, failure) -> {
                    if (failure == null) {
                        pass(order);
                    } else {
                        endPause();
                        answer(order.getRequest(), () -> CompletableFuture.failedFuture(failure));
                    }
                })
                .exceptionally(answered -> null);
    }

    /** Restores normal speed, which a player who has lost the debug role could no longer do. */
    private void endPause() {
        if (controlsFrameRate) {
            pass(Wire.DebugOrder.newBuilder().setSlowness(1).build());
        }
    }

    private void pass(Wire.DebugOrder order) {
        controlsFrameRate = order.hasSlowness() ? order.getSlowness() != 1 : controlsFrameRate || order.hasStep();
        if (!order.hasWatch() && !order.hasSight() && !order.hasStep()) {
            LOG.info("{} gives the debug order {}", peer, order.getKindCase());
        }
        gate.control().send(new ZoneMessage.Order(join.connection(), order));
    }

    private void answer(int request, Supplier<CompletableFuture<UserMessage>> work) {
        var unused = RequestRefusedException.answerTo(work)
                .thenAccept(answer -> writer.send(Wire.ServerMessage.newBuilder()
                        .setAnswer(answer.toBuilder().setRequest(request))
                        .build()));
    }
}
