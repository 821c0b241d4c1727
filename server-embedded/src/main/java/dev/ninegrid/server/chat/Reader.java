package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.Conversation;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Peer;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A player's connection. It waits for its member if it came first, and then speaks only as that. */
final class Reader implements Conversation {
    private final Peer peer;
    private final Wire.Hello hello;
    private final Courier courier;
    private final Clerk clerk;
    private final Runnable write = this::writeInTurn;
    private @Nullable Member member;
    private Wire.@Nullable ChatChannels told;
    private boolean queued;

    Reader(Peer peer, Wire.Hello hello, Courier courier, Clerk clerk) {
        this.peer = peer;
        this.hello = hello;
        this.courier = courier;
        this.clerk = clerk;
    }

    void attach(Member own, Wire.ChatLine.Name name, long newInboxId) {
        if (peer.hasEnded()) {
            return;
        }
        if (own.reader != null) {
            own.reader.dismiss("You have connected to the chat somewhere else.");
        }
        member = own;
        own.reader = this;
        peer.awaitLogin(false);
        Inbox inbox = own.inbox;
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
    public void receive(Wire.ClientMessage message) throws Dismissal {
        if (message.hasPing()) {
            peer.answer(message.getPing());
        } else if (message.hasLogout()) {
            dismiss("You logged out.");
        } else if (member == null) {
            throw new Dismissal(Code.FORBIDDEN, "The chat has not welcomed this connection. Wait for its ChatWelcome.");
        } else if (message.hasChatHeard()) {
            member.inbox.confirm(message.getChatHeard());
        } else if (message.hasChat()) {
            clerk.serve(member, message.getChat(), answer -> {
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
            courier.call(write);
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
        if (peer.outbox().isBackedUp()) {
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
        peer.outbox().sendAll(messages);
    }

    private void send(Wire.ServerMessage.Builder message) {
        peer.outbox().send(message);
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
            member.reader = null;
            member = null;
        }
    }
}
