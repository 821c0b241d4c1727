package dev.ninegrid.client.session;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.protocol.net.Backoff;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Requests gate tickets from the realm: the first with the player's credentials, and later ones with the session token,
 * after a growing backoff delay.
 */
public final class RealmLogin {

    private final NetworkContext net;
    private final Consumer<ByteString> onTicket;
    private final Consumer<ClientException> onFailure;
    private final Backoff backoff;
    private Wire.RealmRequest request;
    private @Nullable RealmRpc exchange;
    private @Nullable Future<?> retryTimer;

    private long lostAt;
    private boolean cancelled;

    public RealmLogin(
            NetworkContext net,
            Login login,
            long seed,
            Consumer<ByteString> onTicket,
            Consumer<ClientException> onFailure) {
        this.net = net;
        this.onTicket = onTicket;
        this.onFailure = onFailure;
        request = login.request();
        backoff = new Backoff(seed);
    }

    public void requestTicket() {
        Optional<UserMessage> problem = UntrustedText.nameProblem(request.getName());
        if (problem.isPresent()) {
            onFailure.accept(new ClientException(problem.get()));
        } else {
            exchange = RealmRpc.ask(net, request, this::useTicket, onFailure);
        }
    }

    private void useTicket(Wire.Ticket ticket) {
        keepSession(ticket.getSession());
        net.dialer()
                .useGate(
                        ticket.getGate().isEmpty() ? null : ServerAddress.parse(UntrustedText.clean(ticket.getGate())));
        onTicket.accept(ticket.getTicket());
    }

    /**
     * Switches later requests from the password to the session token. Reconnecting with the password would take the
     * unit away from a newer login, which a session token cannot do.
     */
    private void keepSession(ByteString session) {
        Wire.RealmRequest.Builder next = request.toBuilder().setSession(session);
        if (request.getKind() != Wire.RealmRequest.Kind.GUEST && request.getKind() != Wire.RealmRequest.Kind.OWNER) {
            next.setKind(Wire.RealmRequest.Kind.LOG_IN).clearPassword();
        }
        request = next.build();
    }

    /** Schedules another ticket request. Returns empty if the policy does not cover this loss or its time is up. */
    public Optional<ClientEvent.Reconnecting> retry(ClientException loss, Reconnect policy) {
        lostAt = isRetrying() ? lostAt : net.now();
        long timeLeft = policy.patience().toNanos() - (net.now() - lostAt);
        if (timeLeft <= 0 || !policy.covers(loss.trouble())) {
            return Optional.empty();
        }
        var delay = Duration.ofNanos(Math.min(timeLeft, backoff.next().toNanos()));
        retryTimer = net.after(delay, this::requestTicket);
        return Optional.of(new ClientEvent.Reconnecting(loss.getMessage(), loss.trouble(), backoff.pauses(), delay));
    }

    /** Call when the client has reconnected, so that the next loss starts with the shortest delay. */
    public void resetBackoff() {
        backoff.reset();
    }

    boolean isRetrying() {
        return backoff.pauses() > 0;
    }

    boolean isGuest() {
        return request.getKind() == Wire.RealmRequest.Kind.GUEST;
    }

    /**
     * Registers a guest's name as an account. The guest's session token proves that the name is theirs.
     *
     * @param leaveGate ends the guest's connection, just before the account's ticket is passed on
     */
    void register(String password, Runnable leaveGate, Consumer<ClientException> onRefusal) {
        RealmRpc.ask(
                net,
                request.toBuilder()
                        .setKind(Wire.RealmRequest.Kind.REGISTER)
                        .setPassword(password)
                        .build(),
                ticket -> {
                    request = request.toBuilder()
                            .setKind(Wire.RealmRequest.Kind.LOG_IN)
                            .build();
                    if (!cancelled) {
                        cancelRequest();
                        leaveGate.run();
                        useTicket(ticket);
                    }
                },
                onRefusal);
    }

    void changePassword(String current, String next, CompletableFuture<Void> result) {
        Wire.RealmRequest change = request.toBuilder()
                .setKind(Wire.RealmRequest.Kind.CHANGE_PASSWORD)
                .setPassword(current)
                .setNewPassword(next)
                .build();
        RealmRpc.ask(
                net,
                change,
                ticket -> {
                    keepSession(ticket.getSession());
                    result.complete(null);
                },
                result::completeExceptionally);
    }

    public void cancel() {
        cancelled = true;
        cancelRequest();
    }

    private void cancelRequest() {
        if (exchange != null) {
            exchange.cancel();
        }
        if (retryTimer != null) {
            retryTimer.cancel(false);
        }
    }
}
