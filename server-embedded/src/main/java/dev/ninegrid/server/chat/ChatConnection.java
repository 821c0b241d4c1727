package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.PeerConnection;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A player's connection. It waits for its member if it came first, and then speaks only as that. */
final class ChatConnection implements ConnectionHandler {
    private final PeerConnection peer;
    private final Wire.Hello hello;
    private final WriteBatcher batcher;
    private final ChatRequestHandler requests;
    private final Runnable write = this::writeInTurn;
    private @Nullable ChatMember member;
    private Wire.@Nullable ChatChannels told;
    private boolean queued;

    ChatConnection(PeerConnection peer, Wire.Hello hello, WriteBatcher batcher, ChatRequestHandler requests) {
        this.peer = peer;
        this.hello = hello;
        this.batcher = batcher;
        this.requests = requests;
    }

    void attach(ChatMember own, Wire.ChatLine.Name name, long newInboxId) {
        if (peer.hasEnded()) {
            return;
        }
        if (own.connection != null) {
            own.connection.dismiss("You have connected to the chat somewhere else.");
        }
        member = own;
        own.connection = this;
        peer.awaitLogin(false);
        ChatInbox inbox = own.inbox;
        if (inbox.id() != 0 && inbox.id() == hello.getInbox()) {
            inbox.resume(hello.getChatHeard());
        } else {
            inbox.restart(newInboxId, own.history());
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
            dismiss("You logged out.");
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

    void wake() {
        if (!queued) {
            queued = true;
            batcher.enqueue(write);
        }
    }

    private void writeInTurn() {
        queued = false;
        writeNow();
    }

    /** Lines for a client that is backed up stay in its inbox, which is bounded, and shares them with others. */
    private void writeNow() {
        if (member == null) {
            return;
        }
        if (peer.writer().isBackedUp()) {
            wake();
            return;
        }
        var messages = new ArrayList<byte[]>();
        member.inbox.drain(messages::add);
        if (!member.listing().equals(told)) {
            told = member.listing();
            messages.add(MessageEncoder.delimited(
                    Wire.ServerMessage.newBuilder().setChatChannels(told).build()));
        }
        peer.writer().sendAll(messages);
    }

    private void send(Wire.ServerMessage.Builder message) {
        peer.writer().send(message);
    }

    void dismiss(String reason) {
        peer.close(Code.LOGGED_OUT, reason);
    }

    void refuseTicket() {
        peer.close(Code.BAD_TICKET, "The chat service does not know this ticket. Log in to the game again.");
    }

    @Override
    public void ended(boolean linkLost) {
        if (member != null) {
            member.connection = null;
            member = null;
        }
    }
}
