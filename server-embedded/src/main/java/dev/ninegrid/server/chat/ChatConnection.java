package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.text.UserMessage;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A player's connection to the chat service. It can chat once it has been attached to its member. */
final class ChatConnection implements ConnectionHandler {
    private final PeerConnection peer;
    private final Wire.Hello hello;
    private final WriteBatcher batcher;
    private final ChatRequestHandler requests;
    private final Runnable write = this::writeScheduled;
    private @Nullable ChatMember member;
    private Wire.@Nullable ChatChannels sentChannels;
    private boolean queued;

    ChatConnection(PeerConnection peer, Wire.Hello hello, WriteBatcher batcher, ChatRequestHandler requests) {
        this.peer = peer;
        this.hello = hello;
        this.batcher = batcher;
        this.requests = requests;
    }

    void attach(ChatMember owner, Wire.ChatLine.Name name, long newInboxId) {
        if (peer.hasEnded()) {
            return;
        }
        if (owner.connection != null) {
            owner.connection.logOut(UserMessage.of("You have connected to the chat somewhere else."));
        }
        member = owner;
        owner.connection = this;
        peer.awaitLogin(false);
        ChatInbox inbox = owner.inbox;
        if (inbox.id() != 0 && inbox.id() == hello.getInbox()) {
            inbox.resume(hello.getChatHeard());
        } else {
            inbox.restart(newInboxId, owner.history());
        }
        send(Wire.ServerMessage.newBuilder()
                .setChatWelcome(Wire.ChatWelcome.newBuilder()
                        .setName(name.getName())
                        .setServer(name.getServer())
                        .setInbox(inbox.id())
                        .setPosition(inbox.position())));
        writeNow();
    }

    @Override
    public void receive(Wire.ClientMessage message) throws DisconnectException {
        if (message.hasPing()) {
            peer.answer(message.getPing());
        } else if (message.hasLogout()) {
            logOut(UserMessage.of("You logged out."));
        } else if (member == null) {
            throw new DisconnectException(
                    Code.FORBIDDEN, "The chat has not welcomed this connection. Wait for its ChatWelcome.");
        } else if (message.hasChatHeard()) {
            member.inbox.confirm(message.getChatHeard());
        } else if (message.hasChat()) {
            requests.serve(member, message.getChat(), answer -> {
                // The speaker's own line goes out before its answer.
                writeNow();
                send(Wire.ServerMessage.newBuilder()
                        .setAnswer(
                                answer.toBuilder().setRequest(message.getChat().getRequest())));
            });
        }
    }

    void scheduleWrite() {
        if (!queued) {
            queued = true;
            batcher.enqueue(write);
        }
    }

    private void writeScheduled() {
        queued = false;
        writeNow();
    }

    /** While the client is backed up, lines stay in its inbox, which is bounded and shares them with other inboxes. */
    private void writeNow() {
        if (member == null) {
            return;
        }
        if (peer.writer().isBackedUp()) {
            scheduleWrite();
            return;
        }
        var messages = new ArrayList<byte[]>();
        member.inbox.drain(messages::add);
        if (!member.listing().equals(sentChannels)) {
            sentChannels = member.listing();
            messages.add(MessageEncoder.delimited(Wire.ServerMessage.newBuilder()
                    .setChatChannels(sentChannels)
                    .build()));
        }
        peer.writer().sendAll(messages);
    }

    private void send(Wire.ServerMessage.Builder message) {
        peer.writer().send(message);
    }

    void logOut(UserMessage reason) {
        peer.close(Code.LOGGED_OUT, reason);
    }

    void refuseTicket() {
        peer.close(
                Code.BAD_TICKET,
                UserMessage.of("The chat service does not know this ticket. Log in to the game again."));
    }

    @Override
    public void ended(boolean linkLost) {
        if (member != null) {
            member.connection = null;
            member = null;
        }
    }
}
