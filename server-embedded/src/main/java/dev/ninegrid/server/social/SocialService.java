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

/** Keeps a member at the chat service for each player in the world, whichever of the two processes comes or goes. */
public final class SocialService implements ChatLink, ChatServiceLink.LinkListener {
    private static final Logger LOG = LoggerFactory.getLogger(SocialService.class);

    /** How long those who chatted on through this server's restart have to come back to the game. */
    private static final Duration RETURN_PATIENCE = Duration.ofSeconds(60);

    private static final Duration LOAD_AGAIN_AFTER = Duration.ofSeconds(5);

    private final EventExecutor loop;
    private final SocialStore store;
    private final SocialPlayerIndex players = new SocialPlayerIndex();
    private final DesiredChatState chatState;
    private final LocationChannels locationChannels;
    private final SocialGroupRegistry groups;
    private final ChatQueryHandler queries;
    private final SecretTokens secrets = new SecretTokens();
    private Wire.@Nullable ChatPass door;
    private boolean hasBeenUp;

    private record StoredProfile(
            Instant mutedUntil,
            List<String> ignores,
            Optional<Guild> guild,
            List<OfflineWhisperTable.OfflineWhisper> letters) {}

    /** The loop is the gate's. */
    /** Tells {@code onPartyChange} the name of each player who has joined or left a party. */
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

    /** With the ticket that they have had from another node, if any, so that their connection to the chat lasts. */
    public void entered(Identity player, Consumer<Wire.ChatPass> passes, ByteString known) {
        String id = SocialPlayer.idOf(player);
        SocialPlayer person = players.withId(id).orElseGet(() -> new SocialPlayer(id, player.name()));
        players.withId(SocialPlayer.guestIdOf(player))
                .filter(guest -> player.hasAccount())
                .ifPresent(guest -> carryOver(guest, person));
        players.called(player.name())
                .filter(namesake -> !namesake.id.equals(id))
                .ifPresent(this::remove);
        players.add(person);
        SocialPlayer.ChatLogin before = person.login;
        ByteString ticket = !known.isEmpty()
                ? known
                : before != null && before.session().equals(player.session()) ? before.ticket() : secrets.next();
        person.login = new SocialPlayer.ChatLogin(player.session(), player.address(), ticket, passes);
        person.ticketDigest = SecretTokens.digest(ticket);
        if (before == null) {
            load(person);
        } else {
            declare(person);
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

    /** A player becomes a member only after this, so that no line slips past a mute or an ignore. */
    private void load(SocialPlayer person) {
        long account = person.account();
        Function<List<Mute>, Instant> muteLookup = person.muteLookup();
        var unused = store.read(database -> person.hasAccount()
                        ? new StoredProfile(
                                muteLookup.apply(database.mutes().all()),
                                database.ignores().of(account),
                                database.guilds().of(account),
                                database.offlineWhispers().waitingFor(account))
                        : new StoredProfile(
                                muteLookup.apply(database.mutes().all()), List.of(), Optional.empty(), List.of()))
                .whenComplete((profile, failure) -> {
                    if (players.has(person)) {
                        loaded(person, profile);
                    }
                });
    }

    /** While the database is down, they chat without what it holds. */
    private void loaded(SocialPlayer person, @Nullable StoredProfile profile) {
        if (profile == null) {
            var unused = loop.schedule(() -> load(person), LOAD_AGAIN_AFTER.toNanos(), TimeUnit.NANOSECONDS);
        } else {
            person.mutedUntil = profile.mutedUntil();
            person.ignore(profile.ignores());
        }
        chatState.declare(person.declaration());
        groups.connect(person);
        declare(person);
        if (profile != null) {
            groups.syncGuild(person, profile.guild());
            post(person, profile.letters());
        }
    }

    private void declare(SocialPlayer person) {
        if (chatState.has(person.id)) {
            chatState.declare(person.declaration());
            if (person.location != null) {
                locationChannels.enter(person.id, person.location);
                sendPass(person);
            }
        }
    }

    private void sendPass(SocialPlayer person) {
        if (person.login != null) {
            person.login
                    .passes()
                    .accept(
                            door == null
                                    ? Wire.ChatPass.getDefaultInstance()
                                    : door.toBuilder()
                                            .setTicket(person.login.ticket())
                                            .build());
        }
    }

    @Override
    public void moved(Identity player, String map, Cell cell) {
        // By name, since a guest's id takes a digest to work out.
        players.called(player.name())
                .filter(person -> person.login != null && person.login.session().equals(player.session()))
                .ifPresent(person -> move(person, new LocationChannels.MapCell(map, cell)));
    }

    private void move(SocialPlayer person, LocationChannels.MapCell to) {
        LocationChannels.MapCell from = person.location;
        person.location = to;
        if (from == null) {
            declare(person);
        } else if (!from.equals(to) && chatState.has(person.id)) {
            locationChannels.enter(person.id, to);
            locationChannels.leave(person.id, from);
        }
    }

    @Override
    public void left(Identity player) {
        players.withId(SocialPlayer.idOf(player)).ifPresent(this::remove);
    }

    private void remove(SocialPlayer person) {
        players.remove(person);
        groups.leaveWorld(person);
        if (person.location != null) {
            locationChannels.leave(person.id, person.location);
        }
        chatState.delete(person.id);
    }

    /** All that it wants the chat service to have. */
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
        players.all().forEach(person -> lookups.put(person, person.muteLookup()));
        var ends = new LinkedHashMap<SocialPlayer, Instant>();
        return store.read(database -> {
                    List<Mute> mutes = database.mutes().all();
                    lookups.forEach((person, lookup) -> ends.put(person, lookup.apply(mutes)));
                    return lookups.keySet().stream()
                            .anyMatch(person -> !person.hasAccount() && ConfusableNames.match(person.name, name));
                })
                .thenApply(guestIsOn -> {
                    ends.forEach((person, end) -> {
                        if (players.has(person) && !end.equals(person.mutedUntil)) {
                            person.mutedUntil = end;
                            declare(person);
                        }
                    });
                    return guestIsOn || players.called(name).isPresent();
                });
    }

    @Override
    public void up(Wire.ChatPass newDoor, List<Inner.Order> holdings, Consumer<Inner.FromGame> out) {
        if (!hasBeenUp) {
            hasBeenUp = true;
            takeUp(holdings);
        }
        door = newDoor;
        chatState.connect(out);
        for (SocialPlayer person : players.all()) {
            declare(person);
            if (person.hasAccount()) {
                postLettersAgain(person);
            }
        }
    }

    /** Those that were posted while the link was down, or to a service that has restarted since, went nowhere. */
    private void postLettersAgain(SocialPlayer person) {
        var unused = store.read(database -> database.offlineWhispers().waitingFor(person.account()))
                .thenAccept(letters -> post(person, letters));
    }

    private void post(SocialPlayer person, List<OfflineWhisperTable.OfflineWhisper> letters) {
        letters.forEach(letter -> chatState.post(person.id, letter.line(), letter.id()));
    }

    /** Takes over what the process before this one created. Later, whatever this one does not know of is stale. */
    private void takeUp(List<Inner.Order> holdings) {
        var circlesById = new HashMap<String, SocialGroup>();
        for (Inner.Order order : holdings) {
            if (order.hasMember()) {
                takeUp(order.getMember());
            } else if (order.hasGroup()) {
                SocialGroup.of(order.getGroup()).ifPresent(circle -> circlesById.put(circle.id(), circle));
            } else {
                String group = order.getAdd().getGroup();
                players.withId(order.getAdd().getRecipient())
                        .filter(person -> chatState.has(person.id))
                        .ifPresent(person -> {
                            LocationChannels.spotOf(group)
                                    .filter(location -> person.location == null)
                                    .ifPresent(location -> move(person, location));
                            Optional.ofNullable(circlesById.get(group))
                                    .ifPresent(circle -> groups.addMember(groups.open(circle), person.id, person.name));
                        });
            }
        }
        Runnable giveUp = () ->
                players.all().stream().filter(person -> person.login == null).forEach(this::remove);
        var unused = loop.schedule(giveUp, RETURN_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void takeUp(Inner.Member member) {
        if (players.withId(member.getId())
                .or(() -> players.called(member.getName()))
                .isEmpty()) {
            var person = new SocialPlayer(member.getId(), member.getName());
            person.ticketDigest = member.getTicketDigest();
            person.mutedUntil = Instant.ofEpochMilli(member.getMutedUntilMs());
            person.ignore(member.getIgnoresList());
            players.add(person);
            chatState.declare(person.declaration());
        }
    }

    @Override
    public void receive(Inner.FromChat message) {
        switch (message.getKindCase()) {
            case ASK -> queries.answer(message.getAsk());
            case LETTER_READ -> queries.letterRead(message.getLetterRead());
            case REFUSED -> LOG.error("The chat service refused an order. {}", PlayerText.clean(message.getRefused()));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    @Override
    public void down() {
        door = null;
        chatState.disconnect();
    }
}
