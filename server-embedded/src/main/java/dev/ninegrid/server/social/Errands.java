package dev.ninegrid.server.social;

import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Denial;
import dev.ninegrid.server.store.Account;
import dev.ninegrid.server.store.Letters;
import dev.ninegrid.world.Item;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** Answers what the chat service cannot, because only the game server knows it or stores it. */
final class Errands {
    private static final int MAX_IGNORED = 200;

    private final People people;
    private final Directory directory;
    private final CircleRules circleRules;
    private final Records records;
    private final Belongings belongings;
    private final Executor loop;

    Errands(
            People people,
            Directory directory,
            CircleRules circleRules,
            Records records,
            Belongings belongings,
            Executor loop) {
        this.people = people;
        this.directory = directory;
        this.circleRules = circleRules;
        this.records = records;
        this.belongings = belongings;
        this.loop = loop;
    }

    void answer(Inner.Ask ask) {
        var reply = Inner.Reply.newBuilder().setAsk(ask.getId());
        var unused = Denial.answerTo(
                        () -> ask.hasKeep() ? keep(ask.getKeep(), ask.getLetter(), reply) : serve(ask, reply))
                .thenAccept(answer -> directory.reply(reply.setAnswer(answer)));
    }

    private CompletableFuture<String> findAccounts(List<String> names, Inner.Reply.Builder reply) {
        return records.read(database -> {
            for (String name : names) {
                if (database.accounts().find(name).isPresent()) {
                    reply.addAccounts(name);
                }
            }
            return "";
        });
    }

    private CompletableFuture<String> serve(Inner.Ask ask, Inner.Reply.Builder reply) {
        if (ask.hasAccounts()) {
            return findAccounts(ask.getAccounts().getNamesList(), reply);
        }
        Person asker = people.withId(ask.getMember()).orElseThrow(() -> Denial.forbidden("You have left the game."));
        if (ask.hasItems()) {
            return itemsOf(asker).thenApply(owned -> {
                ask.getItems().getNamesList().forEach(name -> reply.addItems(link(name, owned)));
                return "";
            });
        }
        Wire.ChatRequest request = ask.getRequest();
        return switch (request.getKindCase()) {
            case CIRCLE -> circleRules.serve(asker, request.getCircle());
            case IGNORE ->
                request.getIgnore().getName().isEmpty()
                        ? CompletableFuture.completedFuture(
                                asker.ignores.isEmpty()
                                        ? "You ignore nobody."
                                        : "You ignore " + String.join(", ", asker.ignores.values()) + ".")
                        : ignore(
                                asker,
                                PlayerText.clean(request.getIgnore().getName()),
                                !request.getIgnore().getStop());
            case LIST_ITEMS ->
                itemsOf(asker)
                        .thenApply(owned -> owned.isEmpty()
                                ? "You own nothing."
                                : owned.stream()
                                        .map(item -> "[item:" + item.name() + "]")
                                        .collect(Collectors.joining(", ", "You can link ", ".")));
            default -> throw Denial.invalid("The server knows no such request. Update it.");
        };
    }

    private CompletableFuture<List<Item>> itemsOf(Person owner) {
        return belongings.of(owner.name).whenCompleteAsync((items, failure) -> {}, loop);
    }

    private static Wire.ChatPart link(String name, List<Item> owned) {
        String key = PlayerText.nameKey(name);
        return owned.stream()
                .filter(item -> PlayerText.nameKey(item.name()).equals(key))
                .findFirst()
                .map(item -> Wire.ChatPart.newBuilder()
                        .setText("[" + item.name() + "]")
                        .setItem(item.description())
                        .build())
                .orElseThrow(() -> Denial.forbidden("You own no '" + PlayerText.excerpt(name)
                        + "', so you cannot link it. /items lists what you own."));
    }

    private CompletableFuture<String> ignore(Person asker, String name, boolean on) {
        Denial.refuseIf(ChatText.addressProblem(name));
        String key = PlayerText.nameKey(name);
        if (key.isEmpty() || key.equals(PlayerText.nameKey(asker.name))) {
            throw Denial.invalid("Give another player's name.");
        }
        if (!on && !asker.ignores.containsKey(key)) {
            throw Denial.invalid("You do not ignore '" + name + "'. /ignore lists those whom you do.");
        }
        if (on && asker.ignores.size() >= MAX_IGNORED) {
            throw Denial.invalid("You ignore " + MAX_IGNORED + " names already. Drop one with /unignore NAME.");
        }
        CompletableFuture<Boolean> stored = asker.hasAccount()
                ? records.write(database -> database.ignores().set(asker.account(), name, on))
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(changed -> {
            asker.ignores.compute(key, (same, before) -> on ? name : null);
            if (people.has(asker)) {
                directory.declare(asker.member());
            }
            return on ? "You ignore " + name + " now. /unignore undoes it." : "You no longer ignore " + name + ".";
        });
    }

    private CompletableFuture<String> keep(Wire.ChatLine whisper, long id, Inner.Reply.Builder reply) {
        String name = whisper.getTo().getName();
        return records.read(database -> database.accounts().find(name)).thenCompose(found -> {
            Account account = found.orElseThrow(() -> Denial.invalid("Nobody called '" + PlayerText.excerpt(name)
                    + "' is on, or has an account. Check the spelling, and put a name with spaces in quotes."));
            reply.setName(account.name());
            Wire.ChatLine line = whisper.toBuilder()
                    .setTo(whisper.getTo().toBuilder().setName(account.name()))
                    .build();
            return records.write(database -> database.letters().add(account.id(), line, id))
                    .thenApply(kept -> {
                        Letters.Letter letter = kept.orElseThrow(() -> Denial.invalid("Too many whispers wait for "
                                + account.name() + " already. Try again when they have been on."));
                        directory.post(Person.idOf(account.id()), line, letter.id());
                        return "";
                    });
        });
    }

    void letterRead(long id) {
        var unused = records.write(database -> database.letters().remove(id));
    }
}
