package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.LookAlikes;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.store.Guild;
import dev.ninegrid.server.store.Letters;
import dev.ninegrid.server.store.Mute;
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
public final class Social implements ChatLink, ServiceLink.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Social.class);

    /** How long those who chatted on through this server's restart have to come back to the game. */
    private static final Duration RETURN_PATIENCE = Duration.ofSeconds(60);

    private static final Duration LOAD_AGAIN_AFTER = Duration.ofSeconds(5);

    private final EventExecutor loop;
    private final Records records;
    private final People people = new People();
    private final Directory directory;
    private final Places places;
    private final Circles circles;
    private final Errands errands;
    private final Secrets secrets = new Secrets();
    private Wire.@Nullable ChatPass door;
    private boolean hasBeenUp;

    private record Profile(
            Instant mutedUntil, List<String> ignores, Optional<Guild> guild, List<Letters.Letter> letters) {}

    /** The loop is the gate's. */
    /** Tells {@code onPartyChange} the name of each player who has joined or left a party. */
    public Social(EventExecutor loop, Records records, Belongings belongings, Consumer<String> onPartyChange) {
        this.loop = loop;
        this.records = records;
        directory = new Directory(loop);
        places = new Places(directory);
        circles = new Circles(directory, onPartyChange);
        errands = new Errands(
                people,
                directory,
                new CircleRules(people, circles, directory, records, loop.ticker()),
                records,
                belongings,
                loop);
    }

    @Override
    public void entered(Identity player, Consumer<Wire.ChatPass> passes) {
        entered(player, passes, ByteString.EMPTY);
    }

    /** With the ticket that they have had from another node, if any, so that their connection to the chat lasts. */
    public void entered(Identity player, Consumer<Wire.ChatPass> passes, ByteString known) {
        String id = Person.idOf(player);
        Person person = people.withId(id).orElseGet(() -> new Person(id, player.name()));
        people.withId(Person.guestIdOf(player))
                .filter(guest -> player.hasAccount())
                .ifPresent(guest -> carryOver(guest, person));
        people.called(player.name()).filter(namesake -> !namesake.id.equals(id)).ifPresent(this::remove);
        people.add(person);
        Person.Login before = person.login;
        ByteString ticket = !known.isEmpty()
                ? known
                : before != null && before.session().equals(player.session()) ? before.ticket() : secrets.next();
        person.login = new Person.Login(player.session(), player.address(), ticket, passes);
        person.ticketDigest = Secrets.digest(ticket);
        if (before == null) {
            load(person);
        } else {
            declare(person);
        }
    }

    /** A guest who has registered keeps their party, rooms, invitations and ignores. */
    private void carryOver(Person guest, Person account) {
        List<String> ignored = List.copyOf(guest.ignores.values());
        account.ignore(ignored);
        account.invitations.putAll(guest.invitations);
        account.mutedUntil = guest.mutedUntil;
        circles.replace(guest, account);
        ignored.forEach(name -> {
            var unused = records.write(database -> database.ignores().set(account.account(), name, true));
        });
    }

    /** A player becomes a member only after this, so that no line slips past a mute or an ignore. */
    private void load(Person person) {
        long account = person.account();
        Function<List<Mute>, Instant> muteLookup = person.muteLookup();
        var unused = records.read(database -> person.hasAccount()
                        ? new Profile(
                                muteLookup.apply(database.mutes().all()),
                                database.ignores().of(account),
                                database.guilds().of(account),
                                database.letters().waitingFor(account))
                        : new Profile(muteLookup.apply(database.mutes().all()), List.of(), Optional.empty(), List.of()))
                .whenComplete((profile, failure) -> {
                    if (people.has(person)) {
                        loaded(person, profile);
                    }
                });
    }

    /** While the database is down, they chat without what it holds. */
    private void loaded(Person person, @Nullable Profile profile) {
        if (profile == null) {
            var unused = loop.schedule(() -> load(person), LOAD_AGAIN_AFTER.toNanos(), TimeUnit.NANOSECONDS);
        } else {
            person.mutedUntil = profile.mutedUntil();
            person.ignore(profile.ignores());
        }
        directory.declare(person.member());
        circles.connect(person);
        declare(person);
        if (profile != null) {
            circles.learn(person, profile.guild());
            post(person, profile.letters());
        }
    }

    private void declare(Person person) {
        if (directory.has(person.id)) {
            directory.declare(person.member());
            if (person.spot != null) {
                places.enter(person.id, person.spot);
                sendPass(person);
            }
        }
    }

    private void sendPass(Person person) {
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
        people.called(player.name())
                .filter(person -> person.login != null && person.login.session().equals(player.session()))
                .ifPresent(person -> move(person, new Places.Spot(map, cell)));
    }

    private void move(Person person, Places.Spot to) {
        Places.Spot from = person.spot;
        person.spot = to;
        if (from == null) {
            declare(person);
        } else if (!from.equals(to) && directory.has(person.id)) {
            places.enter(person.id, to);
            places.leave(person.id, from);
        }
    }

    @Override
    public void left(Identity player) {
        people.withId(Person.idOf(player)).ifPresent(this::remove);
    }

    private void remove(Person person) {
        people.remove(person);
        circles.leaveWorld(person);
        if (person.spot != null) {
            places.leave(person.id, person.spot);
        }
        directory.delete(person.id);
    }

    /** All that it wants the chat service to have. */
    public List<Inner.Order> holdings() {
        return directory.all();
    }

    /** Describes the player's party by its id and its members' names, their own too. */
    public <T> Optional<T> partyOf(Identity player, BiFunction<String, List<String>, T> describe) {
        return circles.of(Person.idOf(player), Wire.Circle.Kind.PARTY).stream()
                .findAny()
                .map(party -> describe.apply(party.id(), List.copyOf(party.members.values())));
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        // One mute can cover many names, so everyone is checked.
        var lookups = new LinkedHashMap<Person, Function<List<Mute>, Instant>>();
        people.all().forEach(person -> lookups.put(person, person.muteLookup()));
        var ends = new LinkedHashMap<Person, Instant>();
        return records.read(database -> {
                    List<Mute> mutes = database.mutes().all();
                    lookups.forEach((person, lookup) -> ends.put(person, lookup.apply(mutes)));
                    return lookups.keySet().stream()
                            .anyMatch(person -> !person.hasAccount() && LookAlikes.match(person.name, name));
                })
                .thenApply(guestIsOn -> {
                    ends.forEach((person, end) -> {
                        if (people.has(person) && !end.equals(person.mutedUntil)) {
                            person.mutedUntil = end;
                            declare(person);
                        }
                    });
                    return guestIsOn || people.called(name).isPresent();
                });
    }

    @Override
    public void up(Wire.ChatPass newDoor, List<Inner.Order> holdings, Consumer<Inner.FromGame> out) {
        if (!hasBeenUp) {
            hasBeenUp = true;
            takeUp(holdings);
        }
        door = newDoor;
        directory.connect(out);
        for (Person person : people.all()) {
            declare(person);
            if (person.hasAccount()) {
                postLettersAgain(person);
            }
        }
    }

    /** Those that were posted while the link was down, or to a service that has restarted since, went nowhere. */
    private void postLettersAgain(Person person) {
        var unused = records.read(database -> database.letters().waitingFor(person.account()))
                .thenAccept(letters -> post(person, letters));
    }

    private void post(Person person, List<Letters.Letter> letters) {
        letters.forEach(letter -> directory.post(person.id, letter.line(), letter.id()));
    }

    /** Takes over what the process before this one created. Later, whatever this one does not know of is stale. */
    private void takeUp(List<Inner.Order> holdings) {
        var circlesById = new HashMap<String, Circle>();
        for (Inner.Order order : holdings) {
            if (order.hasMember()) {
                takeUp(order.getMember());
            } else if (order.hasGroup()) {
                Circle.of(order.getGroup()).ifPresent(circle -> circlesById.put(circle.id(), circle));
            } else {
                String group = order.getAdd().getGroup();
                people.withId(order.getAdd().getRecipient())
                        .filter(person -> directory.has(person.id))
                        .ifPresent(person -> {
                            Places.spotOf(group)
                                    .filter(spot -> person.spot == null)
                                    .ifPresent(spot -> move(person, spot));
                            Optional.ofNullable(circlesById.get(group))
                                    .ifPresent(circle -> circles.seat(circles.open(circle), person.id, person.name));
                        });
            }
        }
        Runnable giveUp = () ->
                people.all().stream().filter(person -> person.login == null).forEach(this::remove);
        var unused = loop.schedule(giveUp, RETURN_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void takeUp(Inner.Member member) {
        if (people.withId(member.getId())
                .or(() -> people.called(member.getName()))
                .isEmpty()) {
            var person = new Person(member.getId(), member.getName());
            person.ticketDigest = member.getTicketDigest();
            person.mutedUntil = Instant.ofEpochMilli(member.getMutedUntilMs());
            person.ignore(member.getIgnoresList());
            people.add(person);
            directory.declare(person.member());
        }
    }

    @Override
    public void receive(Inner.FromChat message) {
        switch (message.getKindCase()) {
            case ASK -> errands.answer(message.getAsk());
            case LETTER_READ -> errands.letterRead(message.getLetterRead());
            case REFUSED -> LOG.error("The chat service refused an order. {}", PlayerText.clean(message.getRefused()));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    @Override
    public void down() {
        door = null;
        directory.disconnect();
    }
}
