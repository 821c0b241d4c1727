package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.server.store.social.Guild;
import dev.ninegrid.server.store.social.OfflineWhisperTable;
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
     * @param loop the gate's event loop
     * @param onPartyChange receives the name of each player who has joined or left a party
     */
    public SocialService(
            EventExecutor loop, SocialStore store, InventoryLookup inventories, Consumer<String> onPartyChange) {
        this.loop = loop;
        this.store = store;
        chatState = new DesiredChatState(loop);
        locationChannels = new LocationChannels(chatState);
        groups = new SocialGroupRegistry(chatState, onPartyChange);
        queries = new ChatQueryHandler(
                players,
                chatState,
                new SocialGroupRules(players, groups, chatState, store, loop.ticker()),
                store,
                inventories,
                loop);
    }

    @Override
    public void entered(Identity player, Consumer<Wire.ChatPass> passes) {
        entered(player, passes, ByteString.EMPTY);
    }

    /**
     * @param known the chat ticket that another node gave the player, or empty. Reusing it keeps their chat connection
     */
    public void entered(Identity player, Consumer<Wire.ChatPass> passes, ByteString known) {
        String id = SocialPlayer.idOf(player);
        SocialPlayer socialPlayer = players.withId(id).orElseGet(() -> new SocialPlayer(id, player.name()));
        players.withId(SocialPlayer.guestIdOf(player))
                .filter(guest -> player.hasAccount())
                .ifPresent(guest -> carryOver(guest, socialPlayer));
        players.called(player.name())
                .filter(namesake -> !namesake.id.equals(id))
                .ifPresent(this::remove);
        players.add(socialPlayer);
        SocialPlayer.ChatLogin before = socialPlayer.login;
        ByteString ticket = !known.isEmpty()
                ? known
                : before != null && before.session().equals(player.session()) ? before.ticket() : secrets.next();
        socialPlayer.login = new SocialPlayer.ChatLogin(player.session(), player.address(), ticket, passes);
        socialPlayer.ticketDigest = SecretTokens.digest(ticket);
        if (before == null) {
            load(socialPlayer);
        } else {
            declare(socialPlayer);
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
    private void load(SocialPlayer socialPlayer) {
        long account = socialPlayer.account();
        Function<List<Mute>, Instant> muteLookup = socialPlayer.muteLookup();
        var unused = store.read(database -> socialPlayer.hasAccount()
                        ? new StoredProfile(
                                muteLookup.apply(database.mutes().all()),
                                database.ignores().of(account),
                                database.guilds().of(account),
                                database.offlineWhispers().waitingFor(account))
                        : new StoredProfile(
                                muteLookup.apply(database.mutes().all()), List.of(), Optional.empty(), List.of()))
                .whenComplete((profile, failure) -> {
                    if (players.has(socialPlayer)) {
                        loaded(socialPlayer, profile);
                    }
                });
    }

    /**
     * @param profile null if the database is down. The player then chats without their stored state until a retry works
     */
    private void loaded(SocialPlayer socialPlayer, @Nullable StoredProfile profile) {
        if (profile == null) {
            var unused = loop.schedule(() -> load(socialPlayer), LOAD_RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS);
        } else {
            socialPlayer.mutedUntil = profile.mutedUntil();
            socialPlayer.ignore(profile.ignores());
        }
        chatState.declare(socialPlayer.declaration());
        groups.connect(socialPlayer);
        declare(socialPlayer);
        if (profile != null) {
            groups.syncGuild(socialPlayer, profile.guild());
            post(socialPlayer, profile.offlineWhispers());
        }
    }

    private void declare(SocialPlayer socialPlayer) {
        if (chatState.has(socialPlayer.id)) {
            chatState.declare(socialPlayer.declaration());
            if (socialPlayer.location != null) {
                locationChannels.enter(socialPlayer.id, socialPlayer.location);
                sendPass(socialPlayer);
            }
        }
    }

    private void sendPass(SocialPlayer socialPlayer) {
        if (socialPlayer.login != null) {
            socialPlayer
                    .login
                    .passes()
                    .accept(
                            endpoint == null
                                    ? Wire.ChatPass.getDefaultInstance()
                                    : endpoint.toBuilder()
                                            .setTicket(socialPlayer.login.ticket())
                                            .build());
        }
    }

    @Override
    public void moved(Identity player, String map, Cell cell) {
        // Look up by name, since computing a guest's id takes a hash.
        players.called(player.name())
                .filter(socialPlayer -> socialPlayer.login != null
                        && socialPlayer.login.session().equals(player.session()))
                .ifPresent(socialPlayer -> move(socialPlayer, new LocationChannels.MapCell(map, cell)));
    }

    private void move(SocialPlayer socialPlayer, LocationChannels.MapCell to) {
        LocationChannels.MapCell from = socialPlayer.location;
        socialPlayer.location = to;
        if (from == null) {
            declare(socialPlayer);
        } else if (!from.equals(to) && chatState.has(socialPlayer.id)) {
            locationChannels.enter(socialPlayer.id, to);
            locationChannels.leave(socialPlayer.id, from);
        }
    }

    @Override
    public void left(Identity player) {
        players.withId(SocialPlayer.idOf(player)).ifPresent(this::remove);
    }

    private void remove(SocialPlayer socialPlayer) {
        players.remove(socialPlayer);
        groups.leaveWorld(socialPlayer);
        if (socialPlayer.location != null) {
            locationChannels.leave(socialPlayer.id, socialPlayer.location);
        }
        chatState.delete(socialPlayer.id);
    }

    /** The orders that create everything that this server wants the chat service to have. */
    public List<Inner.Order> chatServiceState() {
        return chatState.all();
    }

    /** Describes the player's party by its id and its members' names, their own too. */
    public <T> Optional<T> partyOf(Identity player, BiFunction<String, List<String>, T> describe) {
        return groups.of(SocialPlayer.idOf(player), Wire.Circle.Kind.PARTY).stream()
                .findAny()
                .map(party -> describe.apply(party.id(), List.copyOf(party.members.values())));
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        // One mute can cover many names, so everyone is checked.
        var lookups = new LinkedHashMap<SocialPlayer, Function<List<Mute>, Instant>>();
        players.all().forEach(socialPlayer -> lookups.put(socialPlayer, socialPlayer.muteLookup()));
        var ends = new LinkedHashMap<SocialPlayer, Instant>();
        return store.read(database -> {
                    List<Mute> mutes = database.mutes().all();
                    lookups.forEach((socialPlayer, lookup) -> ends.put(socialPlayer, lookup.apply(mutes)));
                    return lookups.keySet().stream()
                            .anyMatch(socialPlayer ->
                                    !socialPlayer.hasAccount() && ConfusableNames.match(socialPlayer.name, name));
                })
                .thenApply(guestIsOnline -> {
                    ends.forEach((socialPlayer, end) -> {
                        if (players.has(socialPlayer) && !end.equals(socialPlayer.mutedUntil)) {
                            socialPlayer.mutedUntil = end;
                            declare(socialPlayer);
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
        for (SocialPlayer socialPlayer : players.all()) {
            declare(socialPlayer);
            if (socialPlayer.hasAccount()) {
                repostOfflineWhispers(socialPlayer);
            }
        }
    }

    /** Whispers that were posted while the link was down, or to a service that has since restarted, never arrived. */
    private void repostOfflineWhispers(SocialPlayer socialPlayer) {
        var unused = store.read(database -> database.offlineWhispers().waitingFor(socialPlayer.account()))
                .thenAccept(offlineWhispers -> post(socialPlayer, offlineWhispers));
    }

    private void post(SocialPlayer socialPlayer, List<OfflineWhisperTable.OfflineWhisper> offlineWhispers) {
        offlineWhispers.forEach(whisper -> chatState.post(socialPlayer.id, whisper.line(), whisper.id()));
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
                        .filter(socialPlayer -> chatState.has(socialPlayer.id))
                        .ifPresent(socialPlayer -> {
                            LocationChannels.locationOf(group)
                                    .filter(location -> socialPlayer.location == null)
                                    .ifPresent(location -> move(socialPlayer, location));
                            Optional.ofNullable(groupsById.get(group))
                                    .ifPresent(socialGroup -> groups.addMember(
                                            groups.open(socialGroup), socialPlayer.id, socialPlayer.name));
                        });
            }
        }
        Runnable expire = () -> players.all().stream()
                .filter(socialPlayer -> socialPlayer.login == null)
                .forEach(this::remove);
        var unused = loop.schedule(expire, REJOIN_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void adopt(Inner.Member member) {
        if (players.withId(member.getId())
                .or(() -> players.called(member.getName()))
                .isEmpty()) {
            var socialPlayer = new SocialPlayer(member.getId(), member.getName());
            socialPlayer.ticketDigest = member.getTicketDigest();
            socialPlayer.mutedUntil = Instant.ofEpochMilli(member.getMutedUntilMs());
            socialPlayer.ignore(member.getIgnoresList());
            players.add(socialPlayer);
            chatState.declare(socialPlayer.declaration());
        }
    }

    @Override
    public void receive(Inner.FromChat message) {
        switch (message.getKindCase()) {
            case ASK -> queries.answer(message.getAsk());
            case LETTER_READ -> queries.offlineWhisperRead(message.getLetterRead());
            case REFUSED -> LOG.error("The chat service refused an order. {}", PlayerText.clean(message.getRefused()));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    @Override
    public void down() {
        endpoint = null;
        chatState.disconnect();
    }
}
