package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Lets the player log in, register or join as a guest. What was typed is kept if the server refuses it. */
public final class LoginDialog extends DialogBox {
    private final ServerStatus status;
    private final Label summary;
    private final Consumer<Login> onLogin;
    private final Runnable back;
    private final TextField name = input(new TextField(), "login-name", this::submit);
    private final PasswordField password = input(new PasswordField(), "password", this::submit);
    private final PasswordField again = input(new PasswordField(), "password-again", this::submit);
    private final PasswordField serverPassword = input(new PasswordField(), "server-password", this::submit);
    private boolean registering;

    public LoginDialog(
            ServerAddress address, ServerStatus status, String defaultName, Consumer<Login> onLogin, Runnable back) {
        super("login", status.name());
        this.status = status;
        this.onLogin = onLogin;
        this.back = back;
        summary = text(
                "muted",
                address + " \u00b7 " + statusSummary(status)
                        + status.fingerprint()
                                .map(fingerprint -> "\n" + tr("Certificate %s", fingerprint))
                                .orElse(""));
        summary.getStyleClass().add("small-print");
        name.setText(defaultName);
        arrange(false);
    }

    public static String statusSummary(ServerStatus status) {
        return tr("%d playing · %d ms", status.players(), status.ping().toMillis());
    }

    private void arrange(boolean newAccount) {
        registering = newAccount;
        showProblem("");
        var rows = new ArrayList<Node>(List.of(summary));
        if (status.needsPassword()) {
            rows.add(field(tr("The server's password, from its host"), serverPassword));
        }
        rows.add(field(tr("Your name"), name));
        password.setPromptText(
                newAccount
                        ? tr("At least %d characters", UntrustedText.MIN_PASSWORD_LENGTH)
                        : status.guests() ? tr("Not needed for guests") : "");
        if (newAccount) {
            var pair = new HBox(8, field(tr("New password"), password), field(tr("Confirm password"), again));
            pair.getChildren().forEach(half -> HBox.setHgrow(half, Priority.ALWAYS));
            rows.add(pair);
            setButtons(
                    button("back", tr("Back"), () -> arrange(false)),
                    mainButton("create-account", tr("Create account"), this::register));
        } else {
            rows.add(field(tr("Your password"), password));
            setButtons(button("back", tr("Back"), back), loginButtons());
        }
        setBody(rows.toArray(Node[]::new));
        focusOn(status.needsPassword() && serverPassword.getText().isEmpty() ? serverPassword : password);
    }

    private Button[] loginButtons() {
        var buttons = new ArrayList<Button>();
        if (status.guests()) {
            buttons.add(button("as-guest", tr("Play as guest"), this::asGuest));
        }
        if (status.registration()) {
            buttons.add(button("register", tr("Register"), () -> arrange(true)));
        }
        buttons.add(mainButton("log-in", tr("Log in"), this::logIn));
        return buttons.toArray(Button[]::new);
    }

    public void refused(ClientEvent.Closed refusal) {
        showProblem(tr(refusal.message()));
        focusOn(
                switch (refusal.trouble()) {
                    case SERVER_PASSWORD -> serverPassword;
                    case NAME_TAKEN -> name;
                    default -> password;
                });
    }

    private void submit() {
        if (registering) {
            register();
        } else if (password.getText().isEmpty() && status.guests()) {
            asGuest();
        } else {
            logIn();
        }
    }

    private void asGuest() {
        send(Login.guest(name.getText()));
    }

    private void logIn() {
        if (validate(
                password,
                Optional.of(UserMessage.of("Type your account's password."))
                        .filter(unused -> password.getText().isEmpty()))) {
            send(Login.account(name.getText(), password.getText()));
        }
    }

    private void register() {
        if (validate(password, UntrustedText.passwordProblem(password.getText()))
                && validate(again, passwordMismatch(password, again))) {
            send(Login.newAccount(name.getText(), password.getText()));
        }
    }

    private void send(Login login) {
        if (validate(name, UntrustedText.nameProblem(name.getText()))) {
            onLogin.accept(login.withServerPassword(serverPassword.getText()));
        }
    }
}
