package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.social.OfflineWhisperTable;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** Answers the chat service's queries about things that only the game server knows or stores. */
final class ChatQueryHandler {
    private static final int MAX_IGNORED = 200;

    private final SocialPlayerIndex players;
    private final DesiredChatState chatState;
    private final SocialGroupRules groupRules;
    private final SocialStore store;
    private final InventoryLookup inventories;
    private final HidingCheck hiding;
    private final Executor loop;

    ChatQueryHandler(
            SocialPlayerIndex players,
            DesiredChatState chatState,
            SocialGroupRules groupRules,
            SocialStore store,
            InventoryLookup inventories,
            HidingCheck hiding,
            Executor loop) {
        this.players = players;
        this.chatState = chatState;
        this.groupRules = groupRules;
        this.store = store;
        this.inventories = inventories;
        this.hiding = hiding;
        this.loop = loop;
    }

    void answer(Inner.Ask ask) {
        var reply = Inner.Reply.newBuilder().setAsk(ask.getId());
        var unused = RequestRefusedException.answerTo(
                        () -> ask.hasKeep() ? storeWhisper(ask.getKeep(), ask.getLetter(), reply) : serve(ask, reply))
                .thenAccept(answer -> chatState.reply(reply.setAnswer(answer)));
    }

    private CompletableFuture<UserMessage> findAccounts(List<String> names, Inner.Reply.Builder reply) {
        return store.read(database -> {
            for (String name : names) {
                if (database.accounts().find(name).isPresent()) {
                    reply.addAccounts(name);
                }
            }
            return UserMessage.EMPTY;
        });
    }

    private CompletableFuture<UserMessage> serve(Inner.Ask ask, Inner.Reply.Builder reply) {
        if (ask.hasAccounts()) {
            return findAccounts(ask.getAccounts().getNamesList(), reply);
        }
        SocialPlayer requester = players.withId(ask.getMember())
                .orElseThrow(() -> RequestRefusedException.forbidden(UserMessage.of("You have left the game.")));
        if (ask.hasSpeak()) {
            return hiding.confirm(requester.name).thenApply(confirmed -> {
                if (!confirmed) {
                    throw RequestRefusedException.unavailable(
                            UserMessage.of("Chat is unavailable just now. Try again in a moment."));
                }
                return UserMessage.EMPTY;
            });
        }
        if (ask.hasItems()) {
            return itemsOf(requester).thenApply(owned -> {
                ask.getItems().getNamesList().forEach(name -> reply.addItems(link(name, owned)));
                return UserMessage.EMPTY;
            });
        }
        Wire.ChatRequest request = ask.getRequest();
        return switch (request.getKindCase()) {
            case CIRCLE -> groupRules.serve(requester, request.getCircle());
            case IGNORE ->
                request.getIgnore().getName().isEmpty()
                        ? CompletableFuture.completedFuture(
                                requester.ignores.isEmpty()
                                        ? UserMessage.of("You ignore nobody.")
                                        : UserMessage.of(
                                                "You ignore %s.", String.join(", ", requester.ignores.values())))
                        : ignore(
                                requester,
                                UntrustedText.clean(request.getIgnore().getName()),
                                !request.getIgnore().getStop());
            case LIST_ITEMS ->
                itemsOf(requester)
                        .thenApply(owned -> owned.isEmpty()
                                ? UserMessage.of("You own nothing.")
                                : UserMessage.of(
                                        "You can link %s.",
                                        owned.stream()
                                                .map(item -> "[item:" + item.name() + "]")
                                                .collect(Collectors.joining(", "))));
            default ->
                throw RequestRefusedException.invalid(UserMessage.of("The server knows no such request. Update it."));
        };
    }

    private CompletableFuture<List<LinkableItem>> itemsOf(SocialPlayer owner) {
        return inventories.of(owner.name).whenCompleteAsync((items, failure) -> {}, loop);
    }

    private static Wire.ChatPart link(String name, List<LinkableItem> owned) {
        String key = UntrustedText.nameKey(name);
        return owned.stream()
                .filter(item -> UntrustedText.nameKey(item.name()).equals(key))
                .findFirst()
                .map(item -> Wire.ChatPart.newBuilder()
                        .setText("[" + item.name() + "]")
                        .setItem(item.description())
                        .build())
                .orElseThrow(() -> RequestRefusedException.forbidden(UserMessage.of(
                        "You own no '%s', so you cannot link it. /items lists what you own.",
                        UntrustedText.excerpt(name))));
    }

    private CompletableFuture<UserMessage> ignore(SocialPlayer requester, String name, boolean on) {
        RequestRefusedException.refuseIf(ChatLineSyntax.addressProblem(name));
        String key = UntrustedText.nameKey(name);
        if (key.isEmpty() || key.equals(UntrustedText.nameKey(requester.name))) {
            throw RequestRefusedException.invalid(UserMessage.of("Give another player's name."));
        }
        if (!on && !requester.ignores.containsKey(key)) {
            throw RequestRefusedException.invalid(
                    UserMessage.of("You do not ignore '%s'. /ignore lists those whom you do.", name));
        }
        if (on && requester.ignores.size() >= MAX_IGNORED) {
            throw RequestRefusedException.invalid(
                    UserMessage.of("You ignore %s names already. Drop one with /unignore NAME.", MAX_IGNORED));
        }
        CompletableFuture<Boolean> stored = requester.hasAccount()
                ? store.write(database -> database.ignores().set(requester.account(), name, on))
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(changed -> {
            requester.ignores.compute(key, (same, before) -> on ? name : null);
            if (players.has(requester)) {
                chatState.declare(requester.declaration());
            }
            return on
                    ? UserMessage.of("You ignore %s now. /unignore undoes it.", name)
                    : UserMessage.of("You no longer ignore %s.", name);
        });
    }

    private CompletableFuture<UserMessage> storeWhisper(Wire.ChatLine whisper, long id, Inner.Reply.Builder reply) {
        String name = whisper.getTo().getName();
        return store.read(database -> database.accounts().find(name)).thenCompose(found -> {
            Account account = found.orElseThrow(() -> RequestRefusedException.invalid(UserMessage.of(
                    "Nobody called '%s' is on, or has an account."
                            + " Check the spelling, and put a name with spaces in quotes.",
                    UntrustedText.excerpt(name))));
            reply.setName(account.name());
            Wire.ChatLine line = whisper.toBuilder()
                    .setTo(whisper.getTo().toBuilder().setName(account.name()))
                    .build();
            return store.write(database -> database.offlineWhispers().add(account.id(), line, id))
                    .thenApply(kept -> {
                        OfflineWhisperTable.OfflineWhisper offline =
                                kept.orElseThrow(() -> RequestRefusedException.invalid(UserMessage.of(
                                        "Too many whispers wait for %s already. Try again when they have been on.",
                                        account.name())));
                        chatState.post(SocialPlayer.idOf(account.id()), line, offline.id());
                        return UserMessage.EMPTY;
                    });
        });
    }

    void offlineWhisperRead(long id) {
        var unused = store.write(database -> database.offlineWhispers().remove(id));
    }
}
