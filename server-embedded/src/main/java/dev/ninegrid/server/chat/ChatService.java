package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Conversation;
import dev.ninegrid.server.net.Peer;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.net.Service;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Takes players' connections, and joins each to the member whose ticket it brings, whichever of the two comes first. */
public final class ChatService implements Service {

    private static final Duration MEMBER_PATIENCE = Duration.ofSeconds(6);

    private final EventExecutor loop;
    private final Setup setup;
    private final Names names;
    private final Register register;
    private final Courier courier;
    private final WhisperResolver whispers;
    private final Clerk clerk;
    private final Safekeeper safekeeper;
    private final Map<String, Host> hosts = new HashMap<>();
    private final RandomGenerator random = new SplittableRandom();

    /** By the digest of their ticket. */
    private final Map<String, Reader> early = new HashMap<>();

    /**
     * How a service is to run.
     *
     * @param keep how long what a game server has created outlasts its link
     * @param publicAddress where players are to find the service, or null for where their game server does
     */
    public record Setup(
            Set<String> gameServers,
            Duration keep,
            @Nullable InetSocketAddress publicAddress) {}

    /** The loop is the thread of all its connections, and of every call to it. */
    public ChatService(EventExecutor loop, InstantSource clock, Setup setup) {
        this.loop = loop;
        this.setup = setup;
        names = new Names(Set.copyOf(setup.gameServers()));
        register = new Register(names, loop.ticker(), new Watcher());
        courier = new Courier(loop);
        var press = new Press(register, names, clock);
        safekeeper = new Safekeeper(loop, this::host);
        whispers = new WhisperResolver(register, names, this::host, loop.ticker());
        clerk = new Clerk(register, names, press, safekeeper, whispers, this::host, loop.ticker(), clock);
        setup.gameServers().forEach(name -> hosts.put(name, new Host(name, register, press, loop, setup.keep())));
    }

    @Override
    public Conversation greet(Peer peer, Wire.Hello hello) {
        var reader = new Reader(peer, hello, courier, clerk);
        String ticket = Secrets.digest(hello.getTicket());
        Optional.ofNullable(early.put(ticket, reader)).ifPresent(Reader::refuseTicket);
        attach(ticket);
        if (early.containsKey(ticket)) {
            Runnable giveUp = () -> {
                if (early.remove(ticket, reader)) {
                    reader.refuseTicket();
                }
            };
            var unused = loop.schedule(giveUp, MEMBER_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        }
        return reader;
    }

    private void attach(String ticket) {
        register.withTicket(ticket)
                .ifPresent(member -> Optional.ofNullable(early.remove(ticket))
                        .ifPresent(reader -> reader.attach(
                                member,
                                names.write(member.declared().getName(), member.creator),
                                random.nextLong() | 1)));
    }

    /** For game servers in other processes, given each one's secret. */
    public Service hostDoor(Map<String, String> secrets) {
        return new HostDoor(this, secrets);
    }

    /** Connects a game server that has proved who it is, and returns the way in for its messages. */
    public Consumer<Inner.FromGame> admit(String server, Consumer<Inner.FromChat> out) {
        var holdings = Inner.Holdings.newBuilder();
        InetSocketAddress address = setup.publicAddress();
        if (address != null) {
            holdings.setPublicHost(address.getHostString()).setPublicPort(address.getPort());
        }
        Host host = host(server);
        host.connect(out, holdings);
        return host::receive;
    }

    /** The link that {@link #admit} made has ended. */
    public void dismiss(String server) {
        host(server).disconnect();
    }

    Host host(String server) {
        return Objects.requireNonNull(hosts.get(server));
    }

    private final class Watcher implements Register.Watcher {
        @Override
        public void ticketed(Member member) {
            if (member.reader != null) {
                member.reader.dismiss("You have logged in again.");
            }
            // After the rest of the game server's message, which puts it in its groups.
            loop.execute(() -> attach(member.declared().getTicketDigest()));
        }

        @Override
        public void deleted(Member member) {
            if (member.reader != null) {
                member.reader.dismiss("You have left the game.");
            }
            safekeeper.storeAll(member);
            whispers.noteDeparture(member);
        }

        @Override
        public void letterRead(String server, long letter) {
            host(server).send(Inner.FromChat.newBuilder().setLetterRead(letter));
        }
    }
}
