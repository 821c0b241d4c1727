package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The members and groups that this game server wants the chat service to have. Changes are sent as they are made,
 * batched per event loop task, and the whole state is sent on each new link.
 */
final class DesiredChatState {
    static final String WORLD = "/" + ChannelNames.WORLD;

    private final Executor loop;
    private final Map<String, Inner.Order> declared = new LinkedHashMap<>();
    private final Map<String, Set<String>> contents = new LinkedHashMap<>();
    private final Map<String, Set<String>> parents = new HashMap<>();
    private Inner.FromGame.Builder unsent = Inner.FromGame.newBuilder();
    private @Nullable Consumer<Inner.FromGame> link;

    DesiredChatState(Executor loop) {
        this.loop = loop;
    }

    void connect(Consumer<Inner.FromGame> out) {
        link = out;
        unsent = Inner.FromGame.newBuilder().setReplaces(true).addAllOrders(all());
        flush();
    }

    List<Inner.Order> all() {
        var orders = new ArrayList<>(declared.values());
        contents.forEach((group, children) -> children.forEach(recipient -> orders.add(
                Inner.Order.newBuilder().setAdd(membership(group, recipient)).build())));
        return orders;
    }

    void disconnect() {
        link = null;
    }

    boolean has(String id) {
        return declared.containsKey(id);
    }

    void declare(Inner.Member.Builder member) {
        declare(member.getId(), Inner.Order.newBuilder().setMember(member).build());
    }

    void declare(Inner.Group.Builder group) {
        declare(group.getId(), Inner.Order.newBuilder().setGroup(group).build());
    }

    private void declare(String id, Inner.Order order) {
        if (!order.equals(declared.put(id, order))) {
            send(order);
        }
    }

    void add(String group, String recipient) {
        if (contents.computeIfAbsent(group, none -> new LinkedHashSet<>()).add(recipient)) {
            parents.computeIfAbsent(recipient, none -> new HashSet<>()).add(group);
            send(Inner.Order.newBuilder().setAdd(membership(group, recipient)).build());
        }
    }

    void remove(String group, String recipient) {
        if (drop(contents, group, recipient)) {
            drop(parents, recipient, group);
            send(Inner.Order.newBuilder()
                    .setRemove(membership(group, recipient))
                    .build());
        }
    }

    boolean isEmpty(String group) {
        return !contents.containsKey(group);
    }

    void delete(String id) {
        if (declared.remove(id) != null) {
            Optional.ofNullable(parents.remove(id))
                    .ifPresent(groups -> groups.forEach(group -> drop(contents, group, id)));
            Optional.ofNullable(contents.remove(id))
                    .ifPresent(children -> children.forEach(recipient -> drop(parents, recipient, id)));
            send(Inner.Order.newBuilder().setDelete(id).build());
        }
    }

    private static boolean drop(Map<String, Set<String>> sets, String key, String element) {
        Set<String> set = sets.get(key);
        boolean dropped = set != null && set.remove(element);
        sets.remove(key, Set.of());
        return dropped;
    }

    void postNotice(String recipient, String channel, Wire.ChatPart... parts) {
        post(
                recipient,
                Wire.ChatLine.newBuilder()
                        .setChannel(channel)
                        .addAllParts(List.of(parts))
                        .build(),
                0);
    }

    void post(String recipient, Wire.ChatLine line, long whisperId) {
        if (has(recipient)) {
            send(Inner.Order.newBuilder()
                    .setPost(Inner.Post.newBuilder()
                            .setRecipient(recipient)
                            .setLine(line)
                            .setLetter(whisperId))
                    .build());
        }
    }

    void reply(Inner.Reply.Builder reply) {
        send(Inner.Order.newBuilder().setReply(reply).build());
    }

    private void send(Inner.Order order) {
        if (link != null && unsent.addOrders(order).getOrdersCount() == 1) {
            loop.execute(this::flush);
        }
    }

    private void flush() {
        Inner.FromGame message = unsent.build();
        unsent = Inner.FromGame.newBuilder();
        if (link != null && (message.getReplaces() || message.getOrdersCount() > 0)) {
            link.accept(message);
        }
    }

    private static Inner.Membership.Builder membership(String group, String recipient) {
        return Inner.Membership.newBuilder().setGroup(group).setRecipient(recipient);
    }
}
