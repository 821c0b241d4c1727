package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.map.GameMap;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** One visit to a world, from logging in to its end, and the screen that shows it. */
public final class PlaySession {
    private static final int MAX_WARNINGS_SHOWN = 3;
    private static final int RECORDING_PATIENCE_SECONDS = 2;

    /** The window in which a visit takes place. */
    public interface SessionHost extends Workbench.WorkbenchHost {
        void inLobby(Lobby lobby);

        /** What to say of a link that has dropped; empty once it is back. */
        void showConnectionStatus(String text);

        /** The share of the map that has been downloaded, while there is nothing to show yet. */
        void loading(double share);

        /** The world is on screen. */
        void entered();

        /** The visit is over, and not by the player's wish. */
        void failed(ClientEvent.Closed end);

        /** The same, for a fault that only the log can explain. */
        void failedByBug(Throwable bug);

        void leave();

        void openSecondWindow();

        void openSettings(Runnable afterward);

        void changePassword(Runnable afterward);

        boolean isHosting();

        /** Shows what friends need to join. */
        void invite(Runnable afterward);

        KeyBindings keys();
    }

    private final SessionHost host;
    private final ChatPanel chat;
    private final GameClient client;
    private final PlayScreen screen;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final AnimationTimer timer = new AnimationTimer() {
        @Override
        public void handle(long now) {
            tick();
        }
    };

    private volatile double downloaded;
    private int latestFetch;
    private boolean joined;
    private String place = "";
    private @Nullable GameMap shownMap;
    private boolean entered;
    private boolean serverStopped;
    private boolean ended;

    /** @param opener makes the client, given its listener */
    public PlaySession(
            Function<Consumer<ClientEvent>, GameClient> opener,
            CharacterSheet characters,
            ChatPanel chat,
            SessionHost host) {
        this.host = host;
        this.chat = chat;
        var eventQueue = new ClientEventQueue(Platform::runLater, this::onEvent);
        client = opener.apply(event -> {
            eventQueue.accept(event);
            if (event instanceof ClientEvent.Closed) {
                closed.complete(null);
            }
        });
        client.debugger().keepJournal();
        screen = new PlayScreen(client, characters, chat, host);
        timer.start();
    }

    public GameClient client() {
        return client;
    }

    public PlayScreen screen() {
        return screen;
    }

    public void record(Path file) {
        var unused = client.debugger()
                .record(file)
                .whenCompleteAsync(
                        (opened, failure) -> {
                            if (failure != null) {
                                chat.warn(FutureFailures.reasonOf(failure));
                            }
                        },
                        Platform::runLater);
    }

    /** Logs out. The future completes, on another thread, when the connection has closed and any recording is whole. */
    public CompletableFuture<Void> end() {
        ended = true;
        timer.stop();
        if (client.debugger().recording().isEmpty()) {
            client.close();
        } else {
            var unused = client.debugger()
                    .stopRecording()
                    .orTimeout(RECORDING_PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .whenComplete((whole, failure) -> client.close());
        }
        return closed;
    }

    private void tick() {
        // A minimized window renders nothing, so what was drawn on it would only pile up.
        Scene scene = screen.getScene();
        if (scene == null || (scene.getWindow() instanceof Stage stage && stage.isIconified())) {
            return;
        }
        try {
            screen.draw();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof RecordingException) {
                fail(FutureFailures.messageOf(failure));
            } else {
                var unused = end();
                host.failedByBug(FutureFailures.causeOf(failure));
            }
            return;
        }
        if (!entered && screen.mapView().viewport().isPresent()) {
            entered = true;
            host.entered();
        } else if (!entered && joined) {
            host.loading(downloaded);
        }
    }

    private void onEvent(ClientEvent event) {
        if (ended) {
            return;
        }
        if (event instanceof ClientEvent.InLobby news) {
            showConnectionStatus("");
            host.inLobby(news.lobby());
        } else if (event instanceof ClientEvent.Joined
                || event instanceof ClientEvent.MapChanged
                || event instanceof ClientEvent.Reconnected) {
            joined = true;
            showConnectionStatus("");
            noteMap();
            int fetch = ++latestFetch;
            var unused = client.fetchMap(share -> downloaded = share)
                    .whenCompleteAsync((map, failure) -> fetched(fetch, map, failure), Platform::runLater);
        } else if (event instanceof ClientEvent.Reconnecting retry) {
            serverStopped = retry.attempt() == 1 ? retry.trouble() == Trouble.SERVER_STOPPED : serverStopped;
            showConnectionStatus(
                    serverStopped
                            ? tr("The server has stopped. Waiting for it to come back… (try %d)", retry.attempt())
                            : tr("Connection lost. Reconnecting… (try %d)", retry.attempt()));
        } else if (event instanceof ClientEvent.Closed end) {
            fail(end);
        } else {
            screen.onEvent(event);
        }
    }

    /** A map that was only reloaded stays on screen until the new one is painted. */
    private void noteMap() {
        String name = client.view()
                .map(view -> view.map().name() + " " + view.map().zone())
                .orElse(place);
        if (!name.equals(place) && !place.isEmpty()) {
            shownMap = null;
            screen.leaveMap();
        }
        place = name;
    }

    private void showConnectionStatus(String text) {
        screen.showBanner(text);
        host.showConnectionStatus(text);
    }

    private void fetched(int fetch, @Nullable GameMap map, @Nullable Throwable failure) {
        if (ended || fetch != latestFetch) {
            return;
        }
        if (map != null && !map.equals(shownMap)) {
            // After a reload, the server itself announces the warnings.
            if (shownMap == null) {
                report(map.warnings());
            }
            shownMap = map;
            screen.show(map);
        } else if (failure != null) {

            if (shownMap != null) {
                screen.warn(tr(
                        "The new map could not be opened, so the old one is still drawn. %s",
                        FutureFailures.reasonOf(failure)));
            } else {
                fail(FutureFailures.messageOf(failure));
            }
        }
    }

    private void report(List<String> warnings) {
        warnings.stream().limit(MAX_WARNINGS_SHOWN).forEach(chat::warn);
        if (warnings.size() > MAX_WARNINGS_SHOWN) {
            chat.warn(tr("'ninegrid map check' lists all %d of this map's warnings.", warnings.size()));
        }
    }

    private void fail(String reason) {
        fail(new ClientEvent.Closed(reason, Trouble.OTHER));
    }

    private void fail(ClientEvent.Closed end) {
        var unused = end();
        screen.showBanner("");
        host.failed(end);
    }
}
