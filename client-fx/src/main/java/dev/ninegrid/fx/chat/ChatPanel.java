package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.control.TextField;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** World chat, slash commands, and what the game has to tell the player. It outlasts a lost connection. */
public final class ChatPanel extends VBox {
    private static final int MAX_LISTED = 40;

    /**
     * What typed lines act on.
     *
     * @param leave gives the keyboard back to the game
     */
    public record Game(GameClient client, Consumer<Position> walk, Runnable changePassword, Runnable leave) {}

    private final ChatLog log = new ChatLog();
    private final TextField field = new TextField();
    private @Nullable Game game;
    private boolean composing;

    public ChatPanel() {
        setId("chat");
        getStyleClass().addAll("panel", "chat");
        setMaxHeight(USE_PREF_SIZE);
        field.setId("chat-field");
        field.setPromptText("Press Enter to chat");
        field.setAccessibleText("Chat");
        field.addEventFilter(InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, this::compose);
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        field.focusedProperty().addListener((property, was, focused) -> composing &= focused);
        getChildren().addAll(log, field);
    }

    public void attach(Game newGame) {
        game = newGame;
    }

    public void startTyping() {
        field.requestFocus();
        field.end();
    }

    public boolean isTyping() {
        return getScene() != null && field.equals(getScene().getFocusOwner());
    }

    public void show(ClientEvent.Chat line, boolean own) {
        log.addSpeech(line.from(), line.text(), own);
    }

    public void inform(String text) {
        log.addRemark(text, "remark");
    }

    public void warn(String text) {
        log.addRemark(text, "warning");
    }

    /** An input method may pass on the Enter that commits its text, before the commit or just after it. */
    private void compose(InputMethodEvent event) {
        if (!event.getComposed().isEmpty()) {
            composing = true;
        } else if (composing) {
            Platform.runLater(() -> composing = false);
        }
    }

    private void press(KeyEvent key) {
        if (key.getCode() != KeyCode.ENTER && key.getCode() != KeyCode.ESCAPE) {
            return;
        }
        key.consume();
        if (game == null || composing) {
            return;
        }
        if (key.getCode() == KeyCode.ESCAPE) {
            game.leave().run();
        } else {
            log.showNewest();
            submit(game, field.getText());
        }
    }

    private void submit(Game target, String typed) {
        TypedLine line = TypedLine.parse(typed);
        Optional<String> problem = problemWith(line);
        if (problem.isPresent()) {
            warn(problem.get());
            return;
        }
        field.clear();
        // Keys steer, so the game gets them back at once.
        target.leave().run();
        GameClient client = target.client();
        if (line instanceof TypedLine.Say say) {
            takeBackIfRefused(typed, client.say(say.text()));
        } else if (line instanceof TypedLine.Goto go) {
            target.walk().accept(go.goal());
        } else if (line instanceof TypedLine.Steer steer) {
            client.steer(steer.heading());
        } else if (line instanceof TypedLine.Stop) {
            client.stop();
        } else if (line instanceof TypedLine.Run run) {
            client.run(run.on());
        } else if (line instanceof TypedLine.Face face) {
            client.face(face.facing());
        } else if (line instanceof TypedLine.Sync sync) {
            client.configure(client.options().withSync(sync.mode()));
        } else if (line instanceof TypedLine.Knock knock) {
            takeBackIfRefused(typed, client.knockBack(knock.heading(), knock.distance()));
        } else if (line instanceof TypedLine.Kick kick) {
            confirm(typed, client.kick(kick.name()), "Kicked " + kick.name() + ".");
        } else if (line instanceof TypedLine.Ban ban) {
            confirm(typed, client.ban(ban.name()), "Banned " + ban.name() + ".");
        } else if (line instanceof TypedLine.ChangePassword) {
            target.changePassword().run();
        } else if (line instanceof TypedLine.Who) {
            client.view().map(ChatPanel::roll).ifPresent(this::inform);
        } else if (line instanceof TypedLine.Help) {
            inform(TypedLine.HELP);
        }
    }

    private static Optional<String> problemWith(TypedLine line) {
        if (line instanceof TypedLine.Say say) {
            return PlayerText.chatProblem(say.text());
        }
        if (line instanceof TypedLine.Mistake mistake) {
            return Optional.of(mistake.message());
        }
        if (line instanceof TypedLine.Wait) {
            return Optional.of("/wait pauses a script in 'ninegrid console'. There is nothing to pause here.");
        }
        return Optional.empty();
    }

    private void confirm(String typed, CompletableFuture<Void> request, String done) {
        takeBackIfRefused(typed, request.thenRunAsync(() -> inform(done), Platform::runLater));
    }

    private void takeBackIfRefused(String typed, CompletableFuture<Void> request) {
        var unused = request.whenComplete((sent, failure) -> {
            if (failure != null) {
                Platform.runLater(() -> takeBack(typed, failure));
            }
        });
    }

    /** Puts an unsent line back, ahead of whatever has been typed since. */
    private void takeBack(String typed, Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        warn("Not sent. " + cause.getMessage());
        field.setText(field.getText().isEmpty() ? typed : typed + " " + field.getText());
        field.end();
    }

    private static String roll(View view) {
        int count = view.units().size();
        return view.units().stream()
                .sorted(Comparator.comparingInt(
                        (Unit unit) -> unit.position().distanceTo(view.self().position())))
                .limit(MAX_LISTED)
                .map(unit -> String.format(
                        Locale.ROOT,
                        "%s (%.0f, %.0f)",
                        unit.name(),
                        unit.position().tileX(),
                        unit.position().tileY()))
                .collect(Collectors.joining(
                        ", ",
                        count + " in view: ",
                        count > MAX_LISTED ? " and " + (count - MAX_LISTED) + " more." : "."));
    }
}
