package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A load-test bot that is a complete client: it plays every frame, and verifies the checksums. */
final class FullBot extends LoadBot implements BotBehavior {
    private static final int TYPED_LENGTH = 8;

    private final RandomTrader trader;
    private final CompletableFuture<GameClient> connected = new CompletableFuture<>();

    FullBot(LoadScenario scenario, RandomGenerator random, LoadStatistics statistics) {
        super(scenario, random, statistics);
        trader = new RandomTrader(random);
    }

    void start(Connector connector, ServerAddress address, Login login, ClientOptions options) {
        connected.complete(join(connector, address, login, options));
    }

    private GameClient client() {
        return connected.join();
    }

    @Override
    public void react(GameClient client, ClientEvent event) {
        if (scenario == LoadScenario.GAME) {
            trader.react(client, event);
        }
        if (event instanceof ClientEvent.Joined joined) {
            onEntered(joined.view().frame(), joined.view().self().position());
        } else if (event instanceof ClientEvent.Reconnected back) {
            onEntered(back.view().frame(), back.view().self().position());
        } else if (event instanceof ClientEvent.Played played) {
            onFrame(played.view().frame(), played.view().lastInput());
        } else if (event instanceof ClientEvent.MapChanged) {
            onMapChanged();
        } else {
            onEvent(event);
        }
    }

    @Override
    void takeTurn() {
        if (scenario == LoadScenario.GAME) {
            GameClient client = client();
            View view = client.view().orElseThrow();
            client.dialog().ifPresent(dialog -> answerAtRandom(client, dialog));
            actAtRandom(client, view);
            trader.takeTurn(client, view);
        }
        super.takeTurn();
    }

    private void answerAtRandom(GameClient client, DialogPrompt dialog) {
        List<DialogPrompt.Answer> options = dialog.options();
        String text = dialog.textField()
                .map(field -> "x".repeat(Math.min(field.maxLength(), TYPED_LENGTH)))
                .orElse("");
        var unused = options.isEmpty()
                ? client.dismiss(dialog)
                : client.choose(
                        dialog, options.get(random.nextInt(options.size())).id(), text);
    }

    /** Tries a random action, with an item for it if the bot has one. Many are refused, as with a real player. */
    private void actAtRandom(GameClient client, View view) {
        List<String> actions = List.copyOf(client.game().actions());
        if (actions.isEmpty()) {
            return;
        }
        String name = actions.get(random.nextInt(actions.size()));
        GameData.ActionKind action =
                Objects.requireNonNull(client.game().data().actions().get(name));
        Position here = view.self().position();
        Optional<String> item = client.game().data().items().entrySet().stream()
                .filter(kind ->
                        kind.getValue().use().equals(name) && view.items().containsKey(kind.getKey()))
                .map(Map.Entry::getKey)
                .findFirst();
        var unused = switch (action.target()) {
            case NONE -> item.isPresent() ? client.use(item.get()) : client.act(name);
            case POINT -> item.isPresent() ? client.use(item.get(), here) : client.act(name, here);
            case UNIT -> {
                int target = view.units().stream()
                        .filter(unit -> unit.id() != view.self().id() && action.suits(unit))
                        .min(Comparator.comparingDouble(unit -> unit.position().distanceTo(here)))
                        .orElse(view.self())
                        .id();
                yield item.isPresent() ? client.use(item.get(), target) : client.act(name, target);
            }
        };
    }

    @Override
    boolean hasJitterBuffer() {
        return true;
    }

    @Override
    Bounds bounds() {
        return client().view().orElseThrow().map().bounds();
    }

    @Override
    int walkTo(Position goal) {
        return client().walkTo(goal);
    }

    @Override
    ChatStatus chatStatus() {
        return client().chatStatus();
    }

    @Override
    CompletableFuture<?> chat(ChatCommand command) {
        return client().chat(command);
    }

    @Override
    ClientStats stats() {
        return client().stats();
    }

    @Override
    boolean getsFramesByUdp() {
        return client().frameQueue().isByUdp();
    }

    @Override
    void cut() {
        client().cut();
    }
}
