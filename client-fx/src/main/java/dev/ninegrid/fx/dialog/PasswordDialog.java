package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.text.UntrustedText;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import org.jspecify.annotations.Nullable;

/** Changes the password of the account that is logged in, or gives a guest a first one by registering their name. */
public final class PasswordDialog extends DialogBox {
    private final GameClient client;
    private final Runnable close;
    private final PasswordField current = input(new PasswordField(), "current-password", this::submit);
    private final PasswordField next = input(new PasswordField(), "new-password", this::submit);
    private final PasswordField again = input(new PasswordField(), "password-again", this::submit);
    private final boolean registering;
    private final Button save;

    public PasswordDialog(GameClient client, Runnable close) {
        super("password-card", client.hasAccount() ? tr("Change your password") : tr("Register"));
        registering = !client.hasAccount();
        save = mainButton("save-password", registering ? tr("Create account") : tr("Change"), this::submit);
        this.client = client;
        this.close = close;
        next.setPromptText(tr("At least %d characters", UntrustedText.MIN_PASSWORD_LENGTH));
        setBody(
                registering
                        ? text("muted", tr("Create an account with this name. You keep your progress."))
                        : field(tr("Current password"), current),
                field(tr("New password"), next),
                field(tr("Confirm password"), again));
        setButtons(button("cancel-password", tr("Cancel"), close), save);
        focusOn(registering ? next : current);
    }

    private void submit() {
        if (!save.isDisabled()
                && validate(next, UntrustedText.passwordProblem(next.getText()))
                && validate(again, passwordMismatch(next, again))) {
            save.setDisable(true);
            var unused = (registering
                            ? client.register(next.getText())
                            : client.changePassword(current.getText(), next.getText()))
                    .whenCompleteAsync((changed, failure) -> finish(failure), Platform::runLater);
        }
    }

    private void finish(@Nullable Throwable failure) {
        save.setDisable(false);
        if (validate(registering ? next : current, Optional.ofNullable(failure).map(FutureFailures::messageOf))) {
            Button done = mainButton("password-done", tr("Done"), close);
            setBody(new Label(
                    registering
                            ? tr("Your account has been created, and your progress is kept.")
                            : tr("Your password has been changed.")));
            setButtons(done);
            focusOn(done);
        }
    }
}
