package dev.ninegrid.client.chat;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.View;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.PendingRequests;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.Backoff;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's connection to the chat service. It connects and reconnects independently of the gate connection. */
public final class ChatClient {
    private static final int MAX_WAITING = 64;
    private static final Duration RETRY_AFTER = Duration.ofMillis(500);

    /**
     * A whisper is acknowledged within this delay, because the server stores it until then. Other lines are
     * acknowledged with the next pong.
     */
    private static final Duration CONFIRM_AFTER = Duration.ofMillis(100);

    private final NetworkContext game;
    private final Consumer<ClientEvent> listener;
    private final ChatReceiver feed;
    private final PendingRequests requests;
    private final Backoff backoff;
    private final List<QueuedRequest> waiting = new ArrayList<>();
    private Wire.ChatPass pass = Wire.ChatPass.getDefaultInstance();
    private NetworkContext net;
    private @Nullable ClientConnection connection;
    private @Nullable Future<?> retryTimer;
    private @Nullable Runnable afterLogout;
    private boolean ready;
    private boolean whispered;
    private boolean confirmationDue;
    private boolean stopped;
    private long confirmed;
    private volatile ChatStatus status = new ChatStatus(ChatStatus.State.CONNECTING, UserMessage.EMPTY, List.of());

    private record QueuedRequest(Wire.ChatRequest.Builder request, CompletableFuture<UserMessage> result) {}

    public ChatClient(NetworkContext game, long seed, Consumer<ClientEvent> listener) {
        this.game = game;
        this.listener = listener;
        net = game;
        feed = new ChatReceiver(listener);
        requests = new PendingRequests(game.loop());
        backoff = new Backoff(seed);
    }

    /** Takes a new chat pass. A working connection is kept; the service closes it if its ticket has been revoked. */
    public void use(Wire.ChatPass given) {
        if (stopped || (given.equals(pass) && connection != null)) {
            return;
        }
        if (given.getTicket().isEmpty()) {
            if (!ready) {
                markUnavailable(UserMessage.of("The game server cannot reach the chat service."));
            }
            return;
        }
        pass = given;
        net = given.getPort() == 0 ? game : game.toChat(given);
        if (!ready) {
            dial();
        }
    }

    private void dial() {
        disconnect();
        connection = new ClientConnection(net, this::receive, this::onConnectionLost);
        connection.open(feed.resume(
                Wire.Hello.newBuilder().setService(Wire.Hello.Service.CHAT).setTicket(pass.getTicket())));
    }

    private void receive(Wire.ServerMessage message) {
        switch (message.getKindCase()) {
            case CHAT_WELCOME -> {
                feed.begin(message.getChatWelcome());
                confirmed = feed.position();
            }
            case CHAT -> {
                feed.take(message.getChat());
                if (message.getChat().hasTo()) {
                    confirmSoon();
                }
            }
            case CHAT_MISSED -> feed.missed(message.getChatMissed());
            case CHAT_CHANNELS -> onReady(ChatCodec.decode(message.getChatChannels()));
            case ANSWER -> requests.answer(message.getAnswer());
            case PONG -> confirm();
            default -> {
                // A newer service may know more kinds of message.
            }
        }
    }

    private void confirmSoon() {
        whispered = true;
        if (!confirmationDue) {
            confirmationDue = true;
            var unused = game.after(CONFIRM_AFTER, () -> {
                confirmationDue = false;
                confirm();
            });
        }
    }

    private void confirm() {
        if (ready && connection != null && confirmed != feed.position()) {
            confirmed = feed.position();
            connection.send(Wire.ClientMessage.newBuilder().setChatHeard(confirmed));
        }
    }

    private void onReady(List<ChatStatus.ChannelEntry> channels) {
        ready = true;
        backoff.reset();
        setStatus(new ChatStatus(ChatStatus.State.AVAILABLE, UserMessage.EMPTY, channels));
        takeWaiting().forEach(due -> send(due.result(), due.request()));
    }

    /** Reconnects. The listener is told only if the first retry fails too, because most losses are over by then. */
    private void onConnectionLost(ClientException reason) {
        boolean wasReady = ready;
        disconnect();
        requests.failAll(new ClientException(
                Trouble.LINK_LOST,
                UserMessage.of("The link to the chat dropped before it answered. Try again if nothing came of it.")));
        if (afterLogout != null) {
            afterLogout.run();
            return;
        }
        if (!wasReady) {
            markUnavailable(reason.userMessage());
        }
        retryTimer = game.after(backoff.next(), this::dial);
    }

    private void markUnavailable(UserMessage problem) {
        if (status.state() != ChatStatus.State.UNAVAILABLE) {
            setStatus(new ChatStatus(ChatStatus.State.UNAVAILABLE, problem, status.channels()));
        }
        failWaiting(unavailable());
    }

    private static ClientException unavailable() {
        return new ClientException(
                Trouble.CHAT_UNAVAILABLE,
                UserMessage.of("Chat is unavailable just now. Try again in a moment."),
                RETRY_AFTER);
    }

    private void setStatus(ChatStatus next) {
        if (!next.equals(status)) {
            status = next;
            listener.accept(new ClientEvent.ChatChanged(next));
        }
    }

    public void request(ChatCommand command, Optional<View> view, CompletableFuture<UserMessage> result) {
        try {
            Wire.ChatRequest.Builder request = ChatCodec.encode(resolveReply(command), view);
            if (ready) {
                send(result, request);
            } else if (status.state() == ChatStatus.State.UNAVAILABLE || waiting.size() == MAX_WAITING) {
                throw unavailable();
            } else {
                var entry = new QueuedRequest(request, result);
                waiting.add(entry);
                var unused = game.after(Protocol.SILENCE_LIMIT, () -> {
                    if (waiting.remove(entry)) {
                        result.completeExceptionally(unavailable());
                    }
                });
            }
        } catch (ClientException refusal) {
            result.completeExceptionally(refusal);
        }
    }

    private ChatCommand resolveReply(ChatCommand command) throws ClientException {
        return command instanceof ChatCommand.Reply reply
                ? new ChatCommand.Whisper(
                        feed.lastWhisperer()
                                .orElseThrow(() -> new ClientException(
                                        UserMessage.of("Nobody has whispered to you yet. Start with /w NAME TEXT."))),
                        reply.text())
                : command;
    }

    private void send(CompletableFuture<UserMessage> result, Wire.ChatRequest.Builder request) {
        Objects.requireNonNull(connection)
                .send(Wire.ClientMessage.newBuilder().setChat(request.setRequest(requests.open(result))));
    }

    /**
     * Delivers pending acknowledgements and requests before the logout, because leaving the game removes the player
     * from the chat service.
     */
    public void logOut(Duration roundTrip, Runnable afterward) {
        if (ready && connection != null && (whispered || requests.arePending())) {
            afterLogout = afterward;
            confirm();
            connection.logOut(roundTrip);
        } else {
            afterward.run();
        }
    }

    public void cut(ClientException reason) {
        if (connection != null) {
            connection.end(reason);
        }
    }

    public void stop(ClientException reason) {
        stopped = true;
        disconnect();
        requests.failAll(reason);
        failWaiting(reason);
    }

    private void failWaiting(ClientException reason) {
        takeWaiting().forEach(due -> due.result().completeExceptionally(reason));
    }

    private List<QueuedRequest> takeWaiting() {
        List<QueuedRequest> all = List.copyOf(waiting);
        waiting.clear();
        return all;
    }

    private void disconnect() {
        ready = false;
        if (retryTimer != null) {
            retryTimer.cancel(false);
        }
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    /** Any thread may call it. */
    public ChatStatus status() {
        return status;
    }
}
