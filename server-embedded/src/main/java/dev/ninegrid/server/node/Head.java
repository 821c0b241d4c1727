package dev.ninegrid.server.node;

import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.backstage.Core;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.social.ServiceLink;
import dev.ninegrid.server.watchdog.Problem;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.TravellerCodec;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.why.Words;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one node that knows where everyone is: it has the atlas and the game's side of the chat. No frame and no input
 * passes through it, and it holds nothing that the next head cannot find out.
 */
final class Head {
    private static final Logger LOG = LoggerFactory.getLogger(Head.class);
    private static final Duration SETTLING_POLL = Duration.ofMillis(50);
    private static final int SETTLING_POLLS = 160;
    private static final int SECONDS_UNTIL_PROBLEM = 20;

    final WorldRoster roster;

    private final Exchange exchange;

    private final NodeCodec codec;
    private final RemoteZones zones;
    private final Core core;
    private final Succession succession;
    private final ClusterChatLink ownChat;
    private final ServiceLink chat;
    private final GateNews gateNews;
    private final Map<Long, Nodes.Survey> surveys = new LinkedHashMap<>();

    /** What has come before the last survey. */
    private final Queue<Incoming> early = new ArrayDeque<>();

    private Edition edition;
    private int secondsUninformed;
    private boolean chatIsKnown;
    private boolean ready;
    private boolean closing;

    Head(Exchange exchange, Offices offices, Backstage.Parts parts, LoadedGame loaded) {
        this.exchange = exchange;

        edition = loaded.edition();
        codec = NodeCodec.remote(this::newGate);
        zones = new RemoteZones(exchange, codec);
        core = new Core(parts, zones, loaded.edition());
        roster = new WorldRoster(core);
        succession = new Succession(core, roster, zones, codec);
        ownChat = new ClusterChatLink(exchange, offices);
        chat = parts.sharedChat() != null ? parts.sharedChat().get() : ownChat;
        gateNews = new GateNews(exchange);
        play(loaded);
        var unused = chat.open(core.social)
                .thenRunAsync(
                        () -> {
                            chatIsKnown = true;
                            beginIfInformed();
                        },
                        exchange.loop);
    }

    private GateLink newGate(long node) {
        return node == Node.NONE
                ? core.atlas.botsGate()
                : new RemoteGate(node, exchange) {
                    @Override
                    public void release(int seat, Code code, String reason) {
                        roster.released(new Seat(this, seat));
                        super.release(seat, code, reason);
                    }
                };
    }

    void play(LoadedGame loaded) {
        gateNews.publish(loaded.published());
        edition = loaded.edition();
        core.atlas.play(edition);
    }

    void joined(Node node) {
        gateNews.joined(node);
    }

    void chatMayHaveMoved() {
        ownChat.follow();
    }

    private void beginIfInformed() {
        if (!ready
                && chatIsKnown
                && exchange.members.all().stream().map(Members.Member::id).allMatch(surveys::containsKey)) {
            ready = true;
            succession.takeOver(surveys);
            surveys.clear();
            LOG.info(
                    "This node is the head, with {} and {}",
                    Words.count(zones.all().size(), "zone"),
                    Words.count(roster.all().size(), "player"));
            while (!early.isEmpty()) {
                receive(early.remove());
            }
        }
    }

    void receive(Incoming incoming) {
        Nodes.ToHead message = incoming.note().getToHead();
        if (message.hasFromChat()) {
            ownChat.receive(incoming.from(), message.getFromChat());
        } else if (ready) {
            take(incoming, message);
        } else if (message.hasSurvey()) {
            surveys.put(incoming.from(), message.getSurvey());
            beginIfInformed();
        } else {
            early.add(incoming);
        }
    }

    private void take(Incoming incoming, Nodes.ToHead message) {
        long from = incoming.from();
        Outside atlas = core.atlas.outside();
        switch (message.getKindCase()) {
            case SURVEY -> message.getSurvey().getPlayersList().forEach(succession::restore);
            case REQUEST ->
                codec.decode(message.getRequest(), incoming.arrivedNanos()).ifPresent(roster::take);
            case MOVED -> {
                Nodes.ToHead.Moved moved = message.getMoved();
                roster.at(new Seat(codec.gateOn(from), moved.getSeat()))
                        .ifPresent(player -> core.social.moved(
                                player.identity(), moved.getTitle(), WorldCodec.decodeCell(moved.getCell())));
            }
            case GONE -> {
                Nodes.ToHead.Gone gone = message.getGone();
                atlas.gone(
                        NodeCodec.decode(gone.getPlayer()),
                        codec.decode(gone.getSeat()),
                        gone.getWhy().getCode(),
                        gone.getWhy().getReason());
            }
            case TRAVEL ->
                atlas.travel(
                        NodeCodec.decode(message.getTravel().getPlayer()),
                        TravellerCodec.decode(message.getTravel().getTraveller()));
            case ANNOUNCE_MAIL -> atlas.announceMail(message.getAnnounceMail());
            case DELIVER ->
                exchange.replyLater(
                        incoming,
                        atlas.deliverToGuest(
                                        message.getDeliver().getPlayer(),
                                        message.getDeliver().getBody())
                                .thenApply(Nodes.Reply.newBuilder()::setYes));
            case RANKING ->
                exchange.replyLater(
                        incoming, atlas.ranking(message.getRanking()).thenApply(NodeCodec::replyOf));
            case FOUND ->
                zones.withId(message.getZone()).ifPresent(zone -> zone.foundOn(from, () -> giveUpIfMapIsGone(zone)));
            case EVICTED ->
                zones.withId(message.getZone()).filter(zone -> !closing).ifPresent(RemoteZone::pack);
            case PARCEL -> {
                zones.withId(message.getZone()).ifPresent(zone -> zone.packed(message.getParcel()));
                exchange.reply(incoming, true);
            }
            case MUTE_CHANGED ->
                exchange.replyLater(
                        incoming,
                        core.social.muteChanged(message.getMuteChanged()).thenApply(Nodes.Reply.newBuilder()::setYes));
            case EXPEL ->
                exchange.reply(
                        incoming,
                        Nodes.Reply.newBuilder()
                                .addAllNames(roster.expel(
                                        NodeCodec.decode(message.getExpel()),
                                        message.getExpel().getWhy())));
            case FAILED ->
                zones.withId(message.getZone())
                        .filter(zone -> zone.home() == from)
                        .ifPresent(RemoteZone::fail);
            case HOLDER_OF -> exchange.reply(incoming, NodeCodec.replyOf(roster.holderOf(message.getHolderOf())));
            case FROM_CHAT, KIND_NOT_SET -> exchange.refuse(incoming);
        }
    }

    void gone(long node) {
        if (!ready) {
            surveys.remove(node);
            early.removeIf(incoming -> incoming.from() == node);
            beginIfInformed();
            return;
        }
        // After what the node's last notes have left on the loop.
        exchange.loop.execute(() -> {
            roster.gateGone(codec.gateOn(node));
            lose(zones.all().stream().filter(zone -> zone.home() == node).toList());
        });
    }

    private void giveUpIfMapIsGone(RemoteZone zone) {
        if (edition.terrain(zone.order.getMap()).isEmpty()) {
            lose(List.of(zone));
        }
    }

    private void lose(List<RemoteZone> lost) {
        for (RemoteZone zone : lost) {
            LOG.warn("The zone {} is lost. Its players come back as they were last saved.", zone.title());
            zone.end();
        }

        core.atlas.lose(lost);
    }

    /** Call once a second. Returns what keeps players waiting. */
    List<Problem> tick() {
        gateNews.publish(core.describe(roster.members()).build());
        if (!ready) {
            return ++secondsUninformed < SECONDS_UNTIL_PROBLEM
                    ? List.of()
                    : List.of(Problem.failing(
                            this, "This node cannot begin as the head until it has heard from " + unheard() + "."));
        }
        if (!closing) {
            core.atlas.tick();
        }
        return zones.all().stream()
                .filter(zone -> zone.countSecondsNotRunning() >= SECONDS_UNTIL_PROBLEM)
                .map(zone -> Problem.failing(
                        zone,
                        "The zone " + zone.title()
                                + " runs on no node. Check that a zone node is up, and that its game has that map."))
                .toList();
    }

    private List<String> unheard() {
        return Stream.concat(
                        exchange.members.all().stream()
                                .filter(member -> !surveys.containsKey(member.id()))
                                .map(member -> member.node.name()),
                        Stream.of("the chat service").filter(service -> !chatIsKnown))
                .toList();
    }

    List<RemoteZone> zones() {
        return zones.all();
    }

    Map<ZoneHandle, Integer> playersByZone() {
        return core.atlas.playersByZone();
    }

    /** It passes on all that it has in hand, so that no traveller and no zone is lost with it. */
    CompletableFuture<Void> resign() {
        closing = true;
        var news = Nodes.Office.newBuilder().setKind(Nodes.Office.Kind.HEAD);
        return settled(SETTLING_POLLS)
                .thenCompose(now -> tellAll(news.setPhase(Nodes.Office.Phase.CLOSING)))
                .thenComposeAsync(now -> settled(SETTLING_POLLS), exchange.loop)
                .thenCompose(now -> {
                    chat.close();
                    return tellAll(news.setPhase(Nodes.Office.Phase.LEFT).addAllHoldings(core.social.holdings()));
                });
    }

    private CompletableFuture<Void> tellAll(Nodes.Office.Builder news) {
        return exchange.askAll(
                        exchange.members.all().stream().map(Members.Member::id),
                        Note.newBuilder().setOffice(news))
                .thenAccept(replies -> {});
    }

    private CompletableFuture<Void> settled(int pollsLeft) {
        if (zones.areSettled() || pollsLeft == 0) {
            return CompletableFuture.completedFuture(null);
        }
        var later = new CompletableFuture<Void>();
        exchange.after(SETTLING_POLL, () -> later.complete(null));
        return later.thenCompose(now -> settled(pollsLeft - 1));
    }

    void close() {
        chat.close();
    }
}
