package dev.ninegrid.protocol.net;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.ConnectException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens a TCP connection to whichever of a host's addresses answers first, in the manner of RFC 8305. The next address
 * is tried as soon as one fails or has been silent for 250 ms, and IPv4 and IPv6 take turns.
 */
public final class HappyEyeballs {
    private static final Duration ATTEMPT_DELAY = Duration.ofMillis(250);
    private static final int MAX_ADDRESSES = 16;

    private final EventLoop loop;
    private final Bootstrap bootstrap;
    private final Queue<InetSocketAddress> untried;
    private final Promise<Connected> result;
    private final List<Channel> pending = new ArrayList<>();
    private @Nullable Future<?> nextAttempt;
    private @Nullable Throwable failure;

    /** An open channel, and the address that answered. */
    public record Connected(Channel channel, InetSocketAddress address) {}

    private HappyEyeballs(EventLoop loop, Bootstrap bootstrap, List<InetSocketAddress> addresses) {
        this.loop = loop;
        this.bootstrap = bootstrap;
        untried = alternateFamilies(addresses);
        result = loop.newPromise();
    }

    /**
     * Call it on the loop. The future's listeners run before the channel reads anything, and may add its handlers.
     *
     * @param addresses at least one, the preferred first
     * @param timeout for each address
     */
    public static Future<Connected> connect(
            EventLoop loop, Class<? extends Channel> channelType, List<InetSocketAddress> addresses, Duration timeout) {
        Bootstrap bootstrap = new Bootstrap()
                .group(loop)
                .channel(channelType)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) timeout.toMillis());
        var race = new HappyEyeballs(loop, bootstrap, addresses);
        race.tryNext();
        return race.result;
    }

    static Queue<InetSocketAddress> alternateFamilies(List<InetSocketAddress> addresses) {
        var preferred = new ArrayDeque<InetSocketAddress>();
        var other = new ArrayDeque<InetSocketAddress>();
        addresses.forEach(address -> (isIpv6(address) == isIpv6(addresses.get(0)) ? preferred : other).add(address));
        var ordered = new ArrayDeque<InetSocketAddress>();
        while (ordered.size() < Math.min(addresses.size(), MAX_ADDRESSES)) {
            boolean othersTurn = ordered.size() % 2 == 1;
            ordered.add((preferred.isEmpty() || (othersTurn && !other.isEmpty()) ? other : preferred).remove());
        }
        return ordered;
    }

    private static boolean isIpv6(InetSocketAddress address) {
        return address.getAddress() instanceof Inet6Address;
    }

    private void tryNext() {
        cancelNextAttempt();
        InetSocketAddress address = untried.remove();
        if (!untried.isEmpty()) {
            nextAttempt = loop.schedule(this::tryNext, ATTEMPT_DELAY.toNanos(), TimeUnit.NANOSECONDS);
        }
        ChannelFuture attempt =
                bootstrap.clone().handler(new ChannelInboundHandlerAdapter()).connect(address);
        Channel channel = attempt.channel();
        pending.add(channel);
        var unused = attempt.addListener(done -> {
            pending.remove(channel);
            if (done.isSuccess()) {
                succeeded(new Connected(channel, address));
            } else {
                failed(done.cause());
            }
        });
    }

    private void succeeded(Connected winner) {
        cancelNextAttempt();
        untried.clear();
        result.trySuccess(winner);
        for (Channel loser : List.copyOf(pending)) {
            var unused = loser.close();
        }
    }

    /** A refusal or a time-out says more than "network unreachable" from an address family that is not in use here. */
    private void failed(Throwable cause) {
        if (failure == null || (cause instanceof ConnectException && !(failure instanceof ConnectException))) {
            failure = cause;
        }
        if (!untried.isEmpty()) {
            tryNext();
        } else if (pending.isEmpty()) {
            result.tryFailure(failure);
        }
    }

    private void cancelNextAttempt() {
        if (nextAttempt != null) {
            nextAttempt.cancel(false);
        }
    }
}
