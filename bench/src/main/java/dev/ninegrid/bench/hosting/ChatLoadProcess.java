package dev.ninegrid.bench.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.bench.harness.NinegridLoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The chat benchmark's load, in its own process: players who walk about and read world chat. Each line of input is a
 * number of seconds for which some of them talk, and is answered with table cells.
 */
public final class ChatLoadProcess {
    static final int LINES_PER_SECOND = 50;
    static final int MAP_TILES = 640;

    private static final int SPEAKERS = 25;
    private static final int JOINING_AT_ONCE = 20;
    private static final Duration LAST_CALL = Duration.ofSeconds(3);
    private static final String FILLER = " and the rest of a line of the usual length";

    private final List<ChatReader> readers = new ArrayList<>();

    // These belong to the chat's thread.
    private final long[] countByMillisecond = new long[10_000];
    private long reordered;
    private int said;

    private ChatLoadProcess() {}

    /** Takes the game's port, the chat's, the number of members, and how many of them play. The rest drop their link to the game. */
    public static void main(String[] arguments) throws Exception {
        var game = ServerTarget.of(Integer.parseInt(arguments[0]), false);
        var chat = ServerTarget.of(Integer.parseInt(arguments[1]), false);
        var audience = new ChatLoadProcess();
        while (audience.readers.size() < Integer.parseInt(arguments[2])) {
            CompletableFuture.allOf(Stream.generate(() -> audience.join(game, chat, Integer.parseInt(arguments[3])))
                            .limit(JOINING_AT_ONCE)
                            .toArray(CompletableFuture<?>[]::new))
                    .get(1, TimeUnit.MINUTES);
        }
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String seconds = orders.readLine(); seconds != null; seconds = orders.readLine()) {
            System.out.println(audience.talk(chat.loop(), Integer.parseInt(seconds) * LINES_PER_SECOND));
        }
        System.exit(0);
    }

    private CompletableFuture<Channel> join(ServerTarget game, ServerTarget chat, int playing) {
        var reader = new ChatReader();
        readers.add(reader);
        boolean plays = readers.size() <= playing;
        var area = new Bounds(0, 0, MAP_TILES * Position.PER_TILE, MAP_TILES * Position.PER_TILE);
        var behavior = new AreaWalkBehavior(area, readers.size()) {
            @Override
            public boolean readsAtOnce() {
                return false;
            }

            @Override
            public void gotChatPass(Wire.ChatPass pass) {
                reader.pass = pass;
                chat.dial(reader, reader.welcomed);
            }
        };
        return new NinegridLoadClient(game, "Reader " + readers.size(), "", behavior)
                .join()
                .thenCombine(
                        reader.welcomed,
                        (gate, welcomed) -> plays ? gate : gate.close().channel());
    }

    private String talk(EventLoop loop, int lines) throws InterruptedException, ExecutionException {
        long period = TimeUnit.SECONDS.toNanos(1) / LINES_PER_SECOND;
        long start = System.nanoTime();
        for (int line = 1; line <= lines; line++) {
            // Measure from when the line was due, so that a sender that falls behind cannot hide the delay.
            long due = start + line * period;
            var unused = loop.schedule(() -> say(due), due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        return loop.schedule(
                        () -> takeCells((long) lines * readers.size()),
                        lines * period + LAST_CALL.toNanos(),
                        TimeUnit.NANOSECONDS)
                .get();
    }

    private void say(long due) {
        said++;
        readers.get(said % SPEAKERS)
                .send(Wire.ClientMessage.newBuilder()
                        .setChat(Wire.ChatRequest.newBuilder()
                                .setSay(Wire.Say.newBuilder()
                                        .setChannel(ChannelNames.WORLD)
                                        .setText(said + " " + due + FILLER))));
    }

    private String takeCells(long expected) {
        long delivered = LongStream.of(countByMillisecond).sum();
        String cells = "%d | %d | %d | %d | %d | %d"
                .formatted(
                        delivered,
                        expected - delivered,
                        reordered,
                        within(delivered / 2),
                        within(delivered * 99 / 100),
                        within(delivered));
        Arrays.fill(countByMillisecond, 0);
        reordered = 0;
        return cells;
    }

    /** The latency in milliseconds, rounded up, within which this many lines arrived. */
    private int within(long lines) {
        int milliseconds = 0;
        for (long counted = 0; counted < lines; milliseconds++) {
            counted += countByMillisecond[milliseconds];
        }
        return milliseconds;
    }

    /** It pings and confirms as the real client does. */
    private final class ChatReader extends SimpleChannelInboundHandler<Wire.ServerMessage> {
        final CompletableFuture<Channel> welcomed = new CompletableFuture<>();
        Wire.ChatPass pass = Wire.ChatPass.getDefaultInstance();

        private final int[] lastOfSpeaker = new int[SPEAKERS];
        private long lastNumber;
        private long position;
        private int pongs;

        @Override
        public void channelActive(ChannelHandlerContext context) {
            send(
                    context.channel(),
                    Wire.ClientMessage.newBuilder()
                            .setHello(Wire.Hello.newBuilder()
                                    .setVersion(Protocol.VERSION)
                                    .setService(Wire.Hello.Service.CHAT)
                                    .setTicket(pass.getTicket())));
            long period = Protocol.PING_PERIOD.toNanos();
            var unused = context.executor()
                    .scheduleAtFixedRate(
                            () -> send(
                                    context.channel(),
                                    Wire.ClientMessage.newBuilder()
                                            .setPing(Wire.Ping.newBuilder().setPongsHeard(pongs))),
                            period,
                            period,
                            TimeUnit.NANOSECONDS);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message) {
            if (message.hasChat()) {
                read(message.getChat());
            } else if (message.hasChatChannels()) {
                welcomed.complete(context.channel());
            } else if (message.hasPong()) {
                pongs++;
                send(context.channel(), Wire.ClientMessage.newBuilder().setChatHeard(position));
            }
        }

        /**
         * Checks that all readers see the same order, with each speaker's lines in the order sent. A duplicate fails
         * both checks.
         */
        private void read(Wire.ChatLine line) {
            position++;
            String[] words = line.getParts(0).getText().split(" ", 3);
            int serial = Integer.parseInt(words[0]);
            if (line.getNumber() <= lastNumber || serial <= lastOfSpeaker[serial % SPEAKERS]) {
                reordered++;
            }
            lastNumber = line.getNumber();
            lastOfSpeaker[serial % SPEAKERS] = serial;
            long late = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - Long.parseLong(words[1]));
            countByMillisecond[(int) Math.min(late, countByMillisecond.length - 1)]++;
        }

        void send(Wire.ClientMessage.Builder message) {
            send(welcomed.join(), message);
        }

        private static void send(Channel channel, Wire.ClientMessage.Builder message) {
            var unused = channel.writeAndFlush(MessageEncoder.encode(channel.alloc(), message.build()));
        }
    }
}
