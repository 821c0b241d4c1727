package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.server.net.Denial;
import io.netty.util.concurrent.Ticker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every member and group, and what holds what. What it refuses, it refuses with a {@link Denial} and no change. */
final class Register {
    private static final int MAX_FOR_ONE_SERVER = 1_000_000;

    private final Names names;
    private final Ticker ticker;
    private final Watcher watcher;
    private final RandomGenerator random = new SplittableRandom();
    private final Map<String, Map<String, Recipient>> byCreator = new HashMap<>();
    private final Map<Handle, Member> byHandle = new HashMap<>();
    private final Map<String, Member> byTicket = new HashMap<>();
    private final Set<Member> unsettled = new LinkedHashSet<>();
    private long walks;

    /** Hears what becomes of members. */
    interface Watcher {
        /** It is new, or its ticket is. */
        void ticketed(Member member);

        void deleted(Member member);

        void letterRead(String server, long letter);
    }

    Register(Names names, Ticker ticker, Watcher watcher) {
        this.names = names;
        this.ticker = ticker;
        this.watcher = watcher;
        declare(
                "",
                Inner.Group.newBuilder()
                        .setId(Channels.WORLD)
                        .setChannel(Channels.WORLD)
                        .setKeepsHistory(true)
                        .build());
    }

    Recipient declare(String server, Inner.Member declared) {
        Member member = claim(
                server,
                declared.getId(),
                Member.class,
                id -> new Member(server, id, ticker, letter -> watcher.letterRead(server, letter)));
        String ticket = member.declared().getTicketDigest();
        unindex(member);
        member.declare(
                declared,
                declared.getIgnoresList().stream()
                        .map(name -> names.handleOf(name, server))
                        .collect(Collectors.toSet()));
        byHandle.put(member.handle(), member);
        byTicket.put(declared.getTicketDigest(), member);
        if (!ticket.equals(declared.getTicketDigest())) {
            watcher.ticketed(member);
        }
        return member;
    }

    Recipient declare(String server, Inner.Group declared) {
        Group group = claim(server, declared.getId(), Group.class, id -> new Group(server, id, random.nextLong() | 1));
        group.declare(declared);
        reach(group, unsettled::add);
        return group;
    }

    private <T extends Recipient> T claim(String server, String given, Class<T> kind, Function<String, T> create) {
        String id = ownId(server, given, "create or change");
        Map<String, Recipient> own = ownedBy(server);
        if (own.size() >= MAX_FOR_ONE_SERVER && !own.containsKey(id)) {
            throw Denial.invalid("A game server may have " + MAX_FOR_ONE_SERVER + " members and groups. Delete some.");
        }
        Recipient found = own.computeIfAbsent(id, create);
        if (!kind.isInstance(found)) {
            throw Denial.invalid(quoted(id) + " cannot be both a member and a group. Choose another id.");
        }
        return kind.cast(found);
    }

    private static String ownId(String server, String id, String deed) {
        int slash = id.indexOf('/');
        if (slash >= 0 && !id.substring(0, slash).equals(server)) {
            throw Denial.forbidden("Only its creator may " + deed + " " + quoted(id) + ".");
        }
        return id.substring(slash + 1);
    }

    void add(String server, Inner.Membership membership) {
        Group group = group(server, membership.getGroup());
        Recipient recipient = require(server, membership.getRecipient());
        if (recipient instanceof Group && withHolders(group).contains(recipient)) {
            throw Denial.invalid(quoted(membership.getGroup()) + " cannot hold " + quoted(membership.getRecipient())
                    + ", for that would make a cycle.");
        }
        if (group.contents.putIfAbsent(recipient, server) == null) {
            recipient.holders.add(group);
            unsettle(group, recipient);
        }
    }

    void remove(String server, Inner.Membership membership) {
        part(group(server, membership.getGroup()), require(server, membership.getRecipient()));
    }

    private void part(Group group, Recipient recipient) {
        if (group.contents.remove(recipient) != null) {
            recipient.holders.remove(group);
            unsettle(group, recipient);
        }
    }

    private void unsettle(Group group, Recipient recipient) {
        if (group.isChannel() || !group.holders.isEmpty()) {
            reach(recipient, unsettled::add);
        }
    }

    void delete(String server, String id) {
        delete(require(server, ownId(server, id, "delete")));
    }

    private void delete(Recipient recipient) {
        List.copyOf(recipient.holders).forEach(holder -> part(holder, recipient));
        ownedBy(recipient.creator).remove(recipient.id);
        if (recipient instanceof Group group) {
            List.copyOf(group.contents.keySet()).forEach(held -> part(group, held));
        } else if (recipient instanceof Member member) {
            unindex(member);
            watcher.deleted(member);
        }
    }

    private void unindex(Member member) {
        byHandle.remove(member.handle(), member);
        byTicket.remove(member.declared().getTicketDigest(), member);
    }

    /** Undoes every membership that a game server has made, in whoever's group. */
    void removeAllAddedBy(String server) {
        groups().forEach(group -> addedBy(server, group).forEach(held -> part(group, held)));
    }

    void deleteAllBut(String server, Set<Recipient> kept) {
        ownedBy(server).values().stream()
                .filter(recipient -> !kept.contains(recipient))
                .toList()
                .forEach(this::delete);
    }

    /** The orders that would make again all that a game server has made. */
    List<Inner.Order> holdingsOf(String server) {
        Stream<Inner.Order> memberships = groups().flatMap(group -> addedBy(server, group).stream()
                .map(held -> Inner.Order.newBuilder()
                        .setAdd(Inner.Membership.newBuilder()
                                .setGroup(group.idFor(server))
                                .setRecipient(held.idFor(server)))
                        .build()));
        return Stream.concat(ownedBy(server).values().stream().map(Recipient::declaration), memberships)
                .toList();
    }

    private Stream<Group> groups() {
        return byCreator.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(Group.class::isInstance)
                .map(Group.class::cast);
    }

    private static List<Recipient> addedBy(String server, Group group) {
        return group.contents.entrySet().stream()
                .filter(entry -> entry.getValue().equals(server))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Tells members where they belong now. It is put off until here, so that a move is no leave and no join. */
    void settle() {
        for (Member member : unsettled) {
            member.belongTo(withHolders(member).stream()
                    .filter(Group.class::isInstance)
                    .map(Group.class::cast)
                    .filter(Group::isChannel)
                    .toList());
        }
        unsettled.clear();
    }

    private List<Recipient> withHolders(Recipient start) {
        var found = new ArrayList<Recipient>();
        walk(start, recipient -> recipient.holders, found::add);
        return found;
    }

    /** Comes to each member once, however many ways lead to it. */
    void reach(Recipient start, Consumer<Member> visit) {
        walk(start, recipient -> recipient instanceof Group group ? group.contents.keySet() : Set.of(), recipient -> {
            if (recipient instanceof Member member) {
                visit.accept(member);
            }
        });
    }

    private void walk(
            Recipient start, Function<Recipient, Set<? extends Recipient>> onward, Consumer<Recipient> visit) {
        long walk = ++walks;
        start.walk = walk;
        var due = new ArrayDeque<Recipient>(List.of(start));
        for (Recipient recipient = due.poll(); recipient != null; recipient = due.poll()) {
            visit.accept(recipient);
            for (Recipient next : onward.apply(recipient)) {
                if (next.walk != walk) {
                    next.walk = walk;
                    due.add(next);
                }
            }
        }
    }

    /** Takes an id as the given game server would write it. */
    Optional<Recipient> find(String server, String id) {
        int slash = id.indexOf('/');
        return Optional.ofNullable(byCreator
                .getOrDefault(slash < 0 ? server : id.substring(0, slash), Map.of())
                .get(id.substring(slash + 1)));
    }

    Recipient require(String server, String id) {
        return find(server, id).orElseThrow(() -> Denial.invalid("There is no " + quoted(id) + ". Create it first."));
    }

    private Group group(String server, String id) {
        if (require(server, id) instanceof Group group) {
            return group;
        }
        throw Denial.invalid(quoted(id) + " is a member, and can hold nobody. Name a group.");
    }

    Optional<Member> called(Handle handle) {
        return Optional.ofNullable(byHandle.get(handle));
    }

    Optional<Member> withTicket(String digest) {
        return Optional.ofNullable(byTicket.get(digest));
    }

    boolean has(Member member) {
        return member.equals(ownedBy(member.creator).get(member.id));
    }

    private Map<String, Recipient> ownedBy(String server) {
        return byCreator.computeIfAbsent(server, none -> new LinkedHashMap<>());
    }

    private static String quoted(String id) {
        return "'" + PlayerText.excerpt(id) + "'";
    }
}
