package dev.ninegrid.fx.cards;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.protocol.PlayerText;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import org.jspecify.annotations.Nullable;

/** Changes the password of the account that is logged in. */
public final class PasswordCard extends Card {
    private final GameClient client;
    private final Runnable close;
    private final PasswordField current = input(new PasswordField(), "current-password", this::submit);
    private final PasswordField next = input(new PasswordField(), "new-password", this::submit);
    private final PasswordField again = input(new PasswordField(), "password-again", this::submit);
    private final Button save = mainButton("save-password", "Change", this::submit);

    public PasswordCard(GameClient client, Runnable close) {
        super("password-card", "Change your password");
        this.client = client;
        this.close = close;
        next.setPromptText("At least " + PlayerText.MIN_PASSWORD_LENGTH + " characters");
        setBody(field("Your password now", current), field("A new password", next), field("The same again", again));
        setButtons(button("cancel-password", "Cancel", close), save);
        focusOn(current);
    }

    private void submit() {
        if (!save.isDisabled()
                && accepts(next, PlayerText.passwordProblem(next.getText()))
                && accepts(again, differ(next, again))) {
            save.setDisable(true);
            var unused = client.changePassword(current.getText(), next.getText())
                    .whenCompleteAsync((changed, failure) -> finish(failure), Platform::runLater);
        }
    }

    private void finish(@Nullable Throwable failure) {
        save.setDisable(false);
        if (accepts(current, Optional.ofNullable(failure).map(Throwable::getMessage))) {
            Button done = mainButton("password-done", "Done", close);
            setBody(new Label("Your password has been changed."));
            setButtons(done);
            focusOn(done);
        }
    }
}
