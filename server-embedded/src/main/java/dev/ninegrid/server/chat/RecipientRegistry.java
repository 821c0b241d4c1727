package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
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

/**
 * All members and groups, and the memberships between them. An invalid order throws a {@link RequestRefusedException}
 * and changes nothing.
 */
final class RecipientRegistry {
    private static final int MAX_FOR_ONE_SERVER = 1_000_000;

    private final QualifiedNames names;
    private final Ticker ticker;
    private final MemberListener listener;
    private final RandomGenerator random = new SplittableRandom();
    private final Map<String, Map<String, ChatRecipient>> byCreator = new HashMap<>();
    private final Map<PlayerKey, ChatMember> byKey = new HashMap<>();
    private final Map<String, ChatMember> byTicket = new HashMap<>();
    private final Set<ChatMember> staleMembers = new LinkedHashSet<>();
    private long traversals;

    /** Is notified of changes to members. */
    interface MemberListener {
        /** The member is new, or has a new ticket. */
        void ticketChanged(ChatMember member);

        void deleted(ChatMember member);

        void offlineWhisperRead(String server, long whisperId);
    }

    RecipientRegistry(QualifiedNames names, Ticker ticker, MemberListener listener) {
        this.names = names;
        this.ticker = ticker;
        this.listener = listener;
        declare(
                "",
                Inner.Group.newBuilder()
                        .setId(ChannelNames.WORLD)
                        .setChannel(ChannelNames.WORLD)
                        .setKeepsHistory(true)
                        .build());
    }

    ChatRecipient declare(String server, Inner.Member declared) {
        ChatMember member = getOrCreate(
                server,
                declared.getId(),
                ChatMember.class,
                id -> new ChatMember(server, id, ticker, whisperId -> listener.offlineWhisperRead(server, whisperId)));
        String ticket = member.declared().getTicketDigest();
        unindex(member);
        member.declare(
                declared,
                declared.getIgnoresList().stream()
                        .map(name -> names.keyOf(name, server))
                        .collect(Collectors.toSet()));
        byKey.put(member.playerKey(), member);
        byTicket.put(declared.getTicketDigest(), member);
        if (!ticket.equals(declared.getTicketDigest())) {
            listener.ticketChanged(member);
        }
        return member;
    }

    ChatRecipient declare(String server, Inner.Group declared) {
        ChatGroup group = getOrCreate(
                server, declared.getId(), ChatGroup.class, id -> new ChatGroup(server, id, random.nextLong() | 1));
        group.declare(declared);
        forEachMember(group, staleMembers::add);
        return group;
    }

    private <T extends ChatRecipient> T getOrCreate(
            String server, String given, Class<T> kind, Function<String, T> create) {
        String id = ownId(server, given, "create or change");
        Map<String, ChatRecipient> own = ownedBy(server);
        if (own.size() >= MAX_FOR_ONE_SERVER && !own.containsKey(id)) {
            throw RequestRefusedException.invalid(
                    "A game server may have " + MAX_FOR_ONE_SERVER + " members and groups. Delete some.");
        }
        ChatRecipient found = own.computeIfAbsent(id, create);
        if (!kind.isInstance(found)) {
            throw RequestRefusedException.invalid(
                    quoted(id) + " cannot be both a member and a group. Choose another id.");
        }
        return kind.cast(found);
    }

    private static String ownId(String server, String id, String action) {
        int slash = id.indexOf('/');
        if (slash >= 0 && !id.substring(0, slash).equals(server)) {
            throw RequestRefusedException.forbidden(
                    UserMessage.plain("Only its creator may " + action + " " + quoted(id) + "."));
        }
        return id.substring(slash + 1);
    }

    void add(String server, Inner.Membership membership) {
        ChatGroup group = group(server, membership.getGroup());
        ChatRecipient recipient = require(server, membership.getRecipient());
        if (recipient instanceof ChatGroup && withAncestors(group).contains(recipient)) {
            throw RequestRefusedException.invalid(quoted(membership.getGroup()) + " cannot hold "
                    + quoted(membership.getRecipient()) + ", for that would make a cycle.");
        }
        if (group.contents.putIfAbsent(recipient, server) == null) {
            recipient.parents.add(group);
            markStale(group, recipient);
        }
    }

    void remove(String server, Inner.Membership membership) {
        unlink(group(server, membership.getGroup()), require(server, membership.getRecipient()));
    }

    private void unlink(ChatGroup group, ChatRecipient recipient) {
        if (group.contents.remove(recipient) != null) {
            recipient.parents.remove(group);
            markStale(group, recipient);
        }
    }

    private void markStale(ChatGroup group, ChatRecipient recipient) {
        if (group.isChannel() || !group.parents.isEmpty()) {
            forEachMember(recipient, staleMembers::add);
        }
    }

    void delete(String server, String id) {
        delete(require(server, ownId(server, id, "delete")));
    }

    private void delete(ChatRecipient recipient) {
        List.copyOf(recipient.parents).forEach(parent -> unlink(parent, recipient));
        ownedBy(recipient.creator).remove(recipient.id);
        if (recipient instanceof ChatGroup group) {
            List.copyOf(group.contents.keySet()).forEach(child -> unlink(group, child));
        } else if (recipient instanceof ChatMember member) {
            unindex(member);
            listener.deleted(member);
        }
    }

    private void unindex(ChatMember member) {
        byKey.remove(member.playerKey(), member);
        byTicket.remove(member.declared().getTicketDigest(), member);
    }

    /** Removes every membership that a game server has added, whichever server created the group. */
    void removeAllAddedBy(String server) {
        groups().forEach(group -> addedBy(server, group).forEach(child -> unlink(group, child)));
    }

    void deleteAllBut(String server, Set<ChatRecipient> kept) {
        ownedBy(server).values().stream()
                .filter(recipient -> !kept.contains(recipient))
                .toList()
                .forEach(this::delete);
    }

    /** The orders that would recreate everything that a game server has created. */
    List<Inner.Order> stateOf(String server) {
        Stream<Inner.Order> memberships = groups().flatMap(group -> addedBy(server, group).stream()
                .map(child -> Inner.Order.newBuilder()
                        .setAdd(Inner.Membership.newBuilder()
                                .setGroup(group.idFor(server))
                                .setRecipient(child.idFor(server)))
                        .build()));
        return Stream.concat(ownedBy(server).values().stream().map(ChatRecipient::declaration), memberships)
                .toList();
    }

    private Stream<ChatGroup> groups() {
        return byCreator.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(ChatGroup.class::isInstance)
                .map(ChatGroup.class::cast);
    }

    private static List<ChatRecipient> addedBy(String server, ChatGroup group) {
        return group.contents.entrySet().stream()
                .filter(entry -> entry.getValue().equals(server))
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * Recomputes the channels of the members whose groups have changed. This is deferred to the end of a batch of
     * orders, so that moving between two groups of one channel does not look like leaving it and joining again.
     */
    void updateChannels() {
        for (ChatMember member : staleMembers) {
            member.setChannels(withAncestors(member).stream()
                    .filter(ChatGroup.class::isInstance)
                    .map(ChatGroup.class::cast)
                    .filter(ChatGroup::isChannel)
                    .toList());
        }
        staleMembers.clear();
    }

    private List<ChatRecipient> withAncestors(ChatRecipient start) {
        var found = new ArrayList<ChatRecipient>();
        walk(start, recipient -> recipient.parents, found::add);
        return found;
    }

    /** Visits each member under a recipient once, even if several paths lead to it. */
    void forEachMember(ChatRecipient start, Consumer<ChatMember> visit) {
        walk(
                start,
                recipient -> recipient instanceof ChatGroup group ? group.contents.keySet() : Set.of(),
                recipient -> {
                    if (recipient instanceof ChatMember member) {
                        visit.accept(member);
                    }
                });
    }

    private void walk(
            ChatRecipient start,
            Function<ChatRecipient, Set<? extends ChatRecipient>> neighbours,
            Consumer<ChatRecipient> visit) {
        long traversal = ++traversals;
        start.lastTraversal = traversal;
        var due = new ArrayDeque<ChatRecipient>(List.of(start));
        for (ChatRecipient recipient = due.poll(); recipient != null; recipient = due.poll()) {
            visit.accept(recipient);
            for (ChatRecipient next : neighbours.apply(recipient)) {
                if (next.lastTraversal != traversal) {
                    next.lastTraversal = traversal;
                    due.add(next);
                }
            }
        }
    }

    /** Looks up an id as the given game server would write it. */
    Optional<ChatRecipient> find(String server, String id) {
        int slash = id.indexOf('/');
        return Optional.ofNullable(byCreator
                .getOrDefault(slash < 0 ? server : id.substring(0, slash), Map.of())
                .get(id.substring(slash + 1)));
    }

    ChatRecipient require(String server, String id) {
        return find(server, id)
                .orElseThrow(() -> RequestRefusedException.invalid("There is no " + quoted(id) + ". Create it first."));
    }

    private ChatGroup group(String server, String id) {
        if (require(server, id) instanceof ChatGroup group) {
            return group;
        }
        throw RequestRefusedException.invalid(quoted(id) + " is a member, and can hold nobody. Name a group.");
    }

    Optional<ChatMember> withKey(PlayerKey playerKey) {
        return Optional.ofNullable(byKey.get(playerKey));
    }

    Optional<ChatMember> withTicket(String digest) {
        return Optional.ofNullable(byTicket.get(digest));
    }

    boolean has(ChatMember member) {
        return member.equals(ownedBy(member.creator).get(member.id));
    }

    private Map<String, ChatRecipient> ownedBy(String server) {
        return byCreator.computeIfAbsent(server, none -> new LinkedHashMap<>());
    }

    private static String quoted(String id) {
        return "'" + UntrustedText.excerpt(id) + "'";
    }
}
