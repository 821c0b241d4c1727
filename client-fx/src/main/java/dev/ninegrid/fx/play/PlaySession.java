package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.audio.GameAudio;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.fx.settings.Volumes;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.text.UserMessage;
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
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** One play session, from login to disconnect. It owns the client, the play screen and the render loop. */
public final class PlaySession {
    private static final int MAX_WARNINGS_SHOWN = 3;
    private static final int RECORDING_TIMEOUT_SECONDS = 2;

    /** What a session needs from its window. */
    public interface SessionHost extends Workbench.WorkbenchHost {
        void inLobby(Lobby lobby);

        /** Shows the state of a dropped connection. The text is empty once the connection is back. */
        void showConnectionStatus(String text);

        /** Reports the fraction of the map that has been downloaded, until the first frame is drawn. */
        void loading(double share);

        /** The first frame has been drawn. */
        void entered();

        /** The session has ended, and not because the player left. */
        void failed(ClientEvent.Closed end);

        /** The session has ended because of an unexpected exception. */
        void failedByBug(Throwable bug);

        void leave();

        void openSecondWindow();

        void openSettings(Runnable afterward);

        void changePassword(Runnable afterward);

        boolean isHosting();

        /** Shows what friends need to join. */
        void invite(Runnable afterward);

        PlayerSettings settings();
    }

    private final SessionHost host;
    private final ChatPanel chat;
    private final GameClient client;
    private final PlayScreen screen;
    private final GameAudio audio;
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
    private String zoneKey = "";
    private @Nullable GameMap shownMap;
    private boolean entered;
    private boolean audible = true;
    private boolean serverStopped;
    private boolean ended;

    /** @param clientFactory creates the client, given its event listener */
    public PlaySession(
            Function<Consumer<ClientEvent>, GameClient> clientFactory,
            CharacterSheet characters,
            ChatPanel chat,
            SessionHost host) {
        this.host = host;
        this.chat = chat;
        var eventQueue = new ClientEventQueue(Platform::runLater, this::onEvent);
        client = clientFactory.apply(event -> {
            eventQueue.accept(event);
            if (event instanceof ClientEvent.Closed) {
                closed.complete(null);
            }
        });
        client.debugger().keepJournal();
        screen = new PlayScreen(client, characters, chat, host);
        audio = new GameAudio(client);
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

    /**
     * Logs out. The future completes, on another thread, once the connection is closed and any recording is complete.
     */
    public CompletableFuture<Void> end() {
        ended = true;
        timer.stop();
        audio.close();
        if (client.debugger().recording().isEmpty()) {
            client.close();
        } else {
            var unused = client.debugger()
                    .stopRecording()
                    .orTimeout(RECORDING_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .whenComplete((whole, failure) -> client.close());
        }
        return closed;
    }

    private void tick() {
        updateAudio();
        // A minimized window renders nothing, so drawing commands would only pile up.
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

    private void updateAudio() {
        // With two windows open, only the one that last had the focus is heard.
        Window own = screen.getScene() == null ? null : screen.getScene().getWindow();
        for (Window window : Window.getWindows()) {
            if (window instanceof Stage && window.isFocused()) {
                audible = window.equals(own);
            }
        }
        if (shownMap != null && screen.mapView().viewport().isPresent()) {
            audio.update(shownMap.projection(), audible ? host.settings().volumes() : new Volumes(0, 0, 0));
        }
    }

    private void onEvent(ClientEvent event) {
        if (ended) {
            return;
        }
        if (event instanceof ClientEvent.InLobby inLobby) {
            showConnectionStatus("");
            host.inLobby(inLobby.lobby());
        } else if (event instanceof ClientEvent.Joined
                || event instanceof ClientEvent.MapChanged
                || event instanceof ClientEvent.Reconnected) {
            joined = true;
            showConnectionStatus("");
            clearIfZoneChanged();
            int fetch = ++latestFetch;
            var unused = client.fetchMap(share -> downloaded = share)
                    .whenCompleteAsync((map, failure) -> fetched(fetch, map, failure), Platform::runLater);
        } else if (event instanceof ClientEvent.Reconnecting retry) {
            serverStopped = retry.attempt() == 1 ? retry.trouble() == Trouble.SERVER_STOPPED : serverStopped;
            showConnectionStatus(
                    serverStopped
                            ? tr("The server has stopped. Waiting for it to restart… (attempt %d)", retry.attempt())
                            : tr("Connection lost. Reconnecting… (attempt %d)", retry.attempt()));
        } else if (event instanceof ClientEvent.Closed end) {
            fail(end);
        } else {
            audio.onEvent(event);
            screen.onEvent(event);
        }
    }

    /** Clears the view after a change of zone. A map that was only reloaded stays until the new one is painted. */
    private void clearIfZoneChanged() {
        String name = client.view()
                .map(view -> view.map().name() + " " + view.map().zone())
                .orElse(zoneKey);
        if (!name.equals(zoneKey) && !zoneKey.isEmpty()) {
            shownMap = null;
            screen.leaveMap();
        }
        zoneKey = name;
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
        if (!host.offersWorkbench()) {
            return;
        }
        warnings.stream().limit(MAX_WARNINGS_SHOWN).forEach(chat::warn);
        if (warnings.size() > MAX_WARNINGS_SHOWN) {
            chat.warn(tr("'ninegrid map check' lists all %d of this map's warnings.", warnings.size()));
        }
    }

    private void fail(UserMessage reason) {
        fail(new ClientEvent.Closed(reason, Trouble.OTHER));
    }

    private void fail(ClientEvent.Closed end) {
        var unused = end();
        screen.showBanner("");
        host.failed(end);
    }
}
