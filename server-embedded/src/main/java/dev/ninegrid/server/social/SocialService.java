package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.server.store.social.Guild;
import dev.ninegrid.server.store.social.OfflineWhisperTable;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Cell;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The game server's side of chat. It keeps a member at the chat service for each player in the world, and restores that
 * state when either process restarts.
 */
public final class SocialService implements ChatLink, ChatServiceLink.LinkListener {
    private static final Logger LOG = LoggerFactory.getLogger(SocialService.class);

    /** How long players who stayed in chat through this server's restart have to rejoin the game. */
    private static final Duration REJOIN_TIMEOUT = Duration.ofSeconds(60);

    private static final Duration LOAD_RETRY_DELAY = Duration.ofSeconds(5);

    private final EventExecutor loop;
    private final SocialStore store;
    private final SocialPlayerIndex players = new SocialPlayerIndex();
    private final DesiredChatState chatState;
    private final LocationChannels locationChannels;
    private final SocialGroupRegistry groups;
    private final HiddenSpeakers hiddenSpeakers;
    private final ChatQueryHandler queries;
    private final SecretTokens secrets = new SecretTokens();
    private Wire.@Nullable ChatPass endpoint;
    private boolean hasBeenUp;

    private record StoredProfile(
            Instant mutedUntil,
            List<String> ignores,
            Optional<Guild> guild,
            List<OfflineWhisperTable.OfflineWhisper> offlineWhispers) {}

    /**
     * Creates the service.
     *
     * @param loop the gate's event loop
     * @param onPartyChange receives the name of each player who has joined or left a party
     */
    public SocialService(
            EventExecutor loop,
            SocialStore store,
            InventoryLookup inventories,
            HidingCheck hiding,
            Consumer<String> onPartyChange) {
        this.loop = loop;
        this.store = store;
        chatState = new DesiredChatState(loop);
        locationChannels = new LocationChannels(chatState);
        groups = new SocialGroupRegistry(chatState, onPartyChange.andThen(this::partyChanged));
        hiddenSpeakers = new HiddenSpeakers(chatState, players, groups);
        queries = new ChatQueryHandler(
                players,
                chatState,
                new SocialGroupRules(players, groups, chatState, store, loop.ticker()),
                store,
                inventories,
                hiding,
                loop);
    }

    private void partyChanged(String name) {
        players.called(name).ifPresent(hiddenSpeakers::partyChanged);
    }

    @Override
    public void entered(Identity identity, Consumer<Wire.ChatPass> passes, ByteString known) {
        String id = SocialPlayer.idOf(identity);
        SocialPlayer player = players.withId(id).orElseGet(() -> new SocialPlayer(id, identity.name()));
        players.withId(SocialPlayer.guestIdOf(identity))
                .filter(guest -> identity.hasAccount())
                .ifPresent(guest -> carryOver(guest, player));
        players.called(identity.name())
                .filter(namesake -> !namesake.id.equals(id))
                .ifPresent(this::remove);
        players.add(player);
        SocialPlayer.ChatLogin before = player.login;
        ByteString ticket = !known.isEmpty()
                ? known
                : before != null && before.session().equals(identity.session()) ? before.ticket() : secrets.next();
        player.login = new SocialPlayer.ChatLogin(identity.session(), identity.address(), ticket, passes);
        player.ticketDigest = SecretTokens.digest(ticket);
        if (before == null) {
            load(player);
        } else {
            declare(player);
        }
    }

    /** A guest who has registered keeps their party, rooms, invitations and ignores. */
    private void carryOver(SocialPlayer guest, SocialPlayer account) {
        List<String> ignored = List.copyOf(guest.ignores.values());
        account.ignore(ignored);
        account.invitations.putAll(guest.invitations);
        account.mutedUntil = guest.mutedUntil;
        groups.replace(guest, account);
        ignored.forEach(name -> {
            var unused = store.write(database -> database.ignores().set(account.account(), name, true));
        });
    }

    /**
     * Loads the player's stored state. They become a chat member only afterwards, so no line escapes a mute or ignore.
     */
    private void load(SocialPlayer player) {
        long account = player.account();
        Function<List<Mute>, Instant> muteLookup = player.muteLookup();
        var unused = store.read(database -> player.hasAccount()
                        ? new StoredProfile(
                                muteLookup.apply(database.mutes().all()),
                                database.ignores().of(account),
                                database.guilds().of(account),
                                database.offlineWhispers().waitingFor(account))
                        : new StoredProfile(
                                muteLookup.apply(database.mutes().all()), List.of(), Optional.empty(), List.of()))
                .whenComplete((profile, failure) -> {
                    if (players.has(player)) {
                        loaded(player, profile);
                    }
                });
    }

    /** The profile is null if the database is down. The player then chats without it until a retry succeeds. */
    private void loaded(SocialPlayer player, @Nullable StoredProfile profile) {
        if (profile == null) {
            var unused = loop.schedule(() -> load(player), LOAD_RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS);
        } else {
            player.mutedUntil = profile.mutedUntil();
            player.ignore(profile.ignores());
        }
        chatState.declare(player.declaration());
        groups.connect(player);
        declare(player);
        if (profile != null) {
            groups.syncGuild(player, profile.guild());
            post(player, profile.offlineWhispers());
        }
    }

    private void declare(SocialPlayer player) {
        if (chatState.has(player.id)) {
            chatState.declare(player.declaration());
            if (player.location != null) {
                locationChannels.enter(player.id, player.location);
                hiddenSpeakers.playerChanged(player);
                sendPass(player);
            }
        }
    }

    private void sendPass(SocialPlayer player) {
        if (player.login != null) {
            player.login
                    .passes()
                    .accept(
                            endpoint == null
                                    ? Wire.ChatPass.getDefaultInstance()
                                    : endpoint.toBuilder()
                                            .setTicket(player.login.ticket())
                                            .build());
        }
    }

    @Override
    public void moved(Identity identity, String map, Cell cell) {
        loggedIn(identity).ifPresent(player -> move(player, new LocationChannels.MapCell(map, cell, player.hidden)));
    }

    @Override
    public void setHidden(Identity identity, boolean hidden) {
        loggedIn(identity).filter(player -> player.hidden != hidden).ifPresent(player -> {
            player.hidden = hidden;
            if (player.location != null) {
                move(player, player.location.withHidden(hidden));
            }
        });
    }

    @Override
    public void setCanHide(Identity identity, boolean canHide) {
        loggedIn(identity).filter(player -> player.canHide != canHide).ifPresent(player -> {
            player.canHide = canHide;
            if (chatState.has(player.id)) {
                chatState.declare(player.declaration());
            }
        });
    }

    @Override
    public boolean ignores(String player, String other) {
        return players.called(player)
                .flatMap(found -> players.called(other).map(found::ignores))
                .orElse(false);
    }

    private Optional<SocialPlayer> loggedIn(Identity identity) {
        // Look up by name, since computing a guest's id takes a hash.
        return players.called(identity.name())
                .filter(player -> player.login != null && player.login.session().equals(identity.session()));
    }

    private void move(SocialPlayer player, LocationChannels.MapCell to) {
        LocationChannels.MapCell from = player.location;
        player.location = to;
        player.hidden = to.hidden();
        if (from == null) {
            declare(player);
        } else if (!from.equals(to) && chatState.has(player.id)) {
            locationChannels.enter(player.id, to);
            locationChannels.leave(player.id, from);
            hiddenSpeakers.playerChanged(player);
        }
    }

    @Override
    public void left(Identity identity) {
        players.withId(SocialPlayer.idOf(identity)).ifPresent(this::remove);
    }

    private void remove(SocialPlayer player) {
        players.remove(player);
        groups.leaveWorld(player);
        hiddenSpeakers.remove(player);
        if (player.location != null) {
            locationChannels.leave(player.id, player.location);
        }
        chatState.delete(player.id);
    }

    /** The orders that create everything that this server wants the chat service to have. */
    public List<Inner.Order> chatServiceState() {
        return chatState.all();
    }

    /** Describes the player's party by its id and its members' names, including the player's own. */
    public <T> Optional<T> partyOf(Identity identity, BiFunction<String, List<String>, T> describe) {
        return groups.of(SocialPlayer.idOf(identity), Wire.Circle.Kind.PARTY).stream()
                .findAny()
                .map(party -> describe.apply(party.id(), List.copyOf(party.members.values())));
    }

    /** Applies a mute that has changed in the database. The result is whether that player is online. */
    public CompletableFuture<Boolean> muteChanged(String name) {
        // One mute can cover many names, so everyone is checked.
        var lookups = new LinkedHashMap<SocialPlayer, Function<List<Mute>, Instant>>();
        players.all().forEach(player -> lookups.put(player, player.muteLookup()));
        var ends = new LinkedHashMap<SocialPlayer, Instant>();
        return store.read(database -> {
                    List<Mute> mutes = database.mutes().all();
                    lookups.forEach((player, lookup) -> ends.put(player, lookup.apply(mutes)));
                    return lookups.keySet().stream()
                            .anyMatch(player -> !player.hasAccount() && ConfusableNames.match(player.name, name));
                })
                .thenApply(guestIsOnline -> {
                    ends.forEach((player, end) -> {
                        if (players.has(player) && !end.equals(player.mutedUntil)) {
                            player.mutedUntil = end;
                            declare(player);
                        }
                    });
                    return guestIsOnline || players.called(name).isPresent();
                });
    }

    @Override
    public void up(Wire.ChatPass newEndpoint, List<Inner.Order> state, Consumer<Inner.FromGame> out) {
        if (!hasBeenUp) {
            hasBeenUp = true;
            adopt(state);
        }
        endpoint = newEndpoint;
        chatState.connect(out);
        for (SocialPlayer player : players.all()) {
            declare(player);
            if (player.hasAccount()) {
                repostOfflineWhispers(player);
            }
        }
    }

    /** Whispers that were posted while the link was down, or to a service that has since restarted, never arrived. */
    private void repostOfflineWhispers(SocialPlayer player) {
        var unused = store.read(database -> database.offlineWhispers().waitingFor(player.account()))
                .thenAccept(offlineWhispers -> post(player, offlineWhispers));
    }

    private void post(SocialPlayer player, List<OfflineWhisperTable.OfflineWhisper> offlineWhispers) {
        offlineWhispers.forEach(whisper -> chatState.post(player.id, whisper.line(), whisper.id()));
    }

    /**
     * Adopts the state that this server's previous process left at the chat service. This happens only on the first
     * connection: on later ones, anything that this process does not know of is stale.
     */
    private void adopt(List<Inner.Order> state) {
        var groupsById = new HashMap<String, SocialGroup>();
        for (Inner.Order order : state) {
            if (order.hasMember()) {
                adopt(order.getMember());
            } else if (order.hasGroup()) {
                SocialGroup.of(order.getGroup())
                        .ifPresent(socialGroup -> groupsById.put(socialGroup.id(), socialGroup));
            } else {
                String group = order.getAdd().getGroup();
                players.withId(order.getAdd().getRecipient())
                        .filter(player -> chatState.has(player.id))
                        .ifPresent(player -> {
                            LocationChannels.locationOf(group)
                                    .filter(location -> player.location == null)
                                    .ifPresent(location -> move(player, location));
                            Optional.ofNullable(groupsById.get(group))
                                    .ifPresent(socialGroup ->
                                            groups.addMember(groups.open(socialGroup), player.id, player.name));
                        });
            }
        }
        Runnable expire = () ->
                players.all().stream().filter(player -> player.login == null).forEach(this::remove);
        var unused = loop.schedule(expire, REJOIN_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void adopt(Inner.Member member) {
        if (players.withId(member.getId())
                .or(() -> players.called(member.getName()))
                .isEmpty()) {
            var player = new SocialPlayer(member.getId(), member.getName());
            player.ticketDigest = member.getTicketDigest();
            player.canHide = !member.getCheckedChannel().isEmpty();
            player.mutedUntil = Instant.ofEpochMilli(member.getMutedUntilMs());
            player.ignore(member.getIgnoresList());
            players.add(player);
            chatState.declare(player.declaration());
        }
    }

    @Override
    public void receive(Inner.FromChat message) {
        switch (message.getKindCase()) {
            case ASK -> queries.answer(message.getAsk());
            case LETTER_READ -> queries.offlineWhisperRead(message.getLetterRead());
            case REFUSED ->
                LOG.error("The chat service refused an order. {}", UntrustedText.clean(message.getRefused()));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    @Override
    public void down() {
        endpoint = null;
        chatState.disconnect();
    }
}
