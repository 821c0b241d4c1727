package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.dialog.ErrorDialog;
import dev.ninegrid.fx.dialog.HostInvitation;
import dev.ninegrid.fx.dialog.InvitationDialog;
import dev.ninegrid.fx.dialog.LoadingDialog;
import dev.ninegrid.fx.dialog.LobbyDialog;
import dev.ninegrid.fx.dialog.LoginDialog;
import dev.ninegrid.fx.dialog.PasswordDialog;
import dev.ninegrid.fx.play.PlaySession;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One attempt to join a {@link JoinTarget}. It shows the login and lobby dialogs where they apply, then the loading
 * dialog, the play screen, and the error if the session fails. Results that arrive after {@link #end} are ignored.
 */
final class JoinFlow implements PlaySession.SessionHost {
    private static final Logger LOG = LoggerFactory.getLogger(JoinFlow.class);

    private final GameWindow window;
    private final WindowManager windows;
    private final JoinTarget target;
    private final ChatPanel chat;
    private final ClientOptions options;
    private final LoadingDialog loadingDialog;
    private String name;
    private @Nullable PlaySession session;
    private @Nullable LoginDialog loginDialog;
    private @Nullable LobbyDialog lobbyDialog;
    private @Nullable HostInvitation invitation;
    private @Nullable UserMessage unsaved;
    private boolean admitted;
    private boolean entered;
    private boolean ended;

    JoinFlow(
            GameWindow window,
            WindowManager windows,
            JoinTarget target,
            String name,
            ChatPanel chat,
            ClientOptions options) {
        this.window = window;
        this.windows = windows;
        this.target = target;
        this.name = name;
        this.chat = chat;
        this.options = options;
        loadingDialog = new LoadingDialog(target.loadingTitle(), this::leave);
    }

    /** @param login if not null, joins a remote server directly, without the login and lobby dialogs */
    void begin(@Nullable Login login) {
        window.showPlayerInTitle(name);
        window.statusLayer().showOpaque(loadingDialog);
        if (target instanceof JoinTarget.Recorded recorded) {
            windows.opener().execute(() -> open(recorded.file()));
        } else if (target instanceof JoinTarget.Local local) {
            windows.opener().execute(() -> joinLocal(local));
        } else if (target instanceof JoinTarget.Remote remote && login != null) {
            connectDirectly(remote, login);
        } else if (target instanceof JoinTarget.Remote remote) {
            askForLogin(remote, null);
        }
    }

    /** Runs off JavaFX's thread. */
    private void joinLocal(JoinTarget.Local local) {
        try {
            LocalServerProvider.LocalEndpoint endpoint =
                    local.startServer(windows.environment().localServers());
            runUnlessEnded(() -> {
                invitation = endpoint.invitation();
                unsaved = endpoint.unsaved();
                // A local server that has stopped will not come back by itself.
                Reconnect policy = new Reconnect(options.reconnect().patience(), false);
                startSession(
                        endpoint.address(),
                        endpoint.logins().apply(name),
                        options.withReconnect(policy).withLobby(false));
            });
        } catch (IOException failure) {
            runUnlessEnded(() -> showFailure(FutureFailures.messageOf(failure), Trouble.OTHER));
        } catch (RuntimeException bug) {
            runUnlessEnded(() -> failedByBug(bug));
        }
    }

    /** Runs off JavaFX's thread. */
    private void open(Path file) {
        try {
            var replay = new ReplayClient(Recording.open(file), windows.opener());
            runUnlessEnded(() -> {
                session = new PlaySession(replay::begin, windows.characters(), chat, this);
                window.showContent(session.screen());
            });
        } catch (RecordingException failure) {
            runUnlessEnded(() -> showFailure(FutureFailures.messageOf(failure), Trouble.OTHER));
        }
    }

    private void connectDirectly(JoinTarget.Remote remote, Login login) {
        if (windows.environment().features().gameId() == null) {
            connect(remote, login, false);
        } else {
            checkServer(remote, status -> connect(remote, login, false));
        }
    }

    private void askForLogin(JoinTarget.Remote remote, ClientEvent.@Nullable Closed refusal) {
        checkServer(remote, status -> {
            windows.remember(remote.address());
            loginDialog = new LoginDialog(remote.address(), status, name, login -> logIn(remote, login), this::leave);
            showLogin(loginDialog, refusal);
        });
    }

    /** Goes on if the server answers and runs a game that this product may join. Otherwise it shows why not. */
    private void checkServer(JoinTarget.Remote remote, Consumer<ServerStatus> next) {
        var unused = windows.environment()
                .connector()
                .probe(remote.address(), remote.fingerprint())
                .whenComplete((status, failure) -> runUnlessEnded(() -> {
                    if (failure instanceof ClientException known) {
                        showFailure(known.userMessage(), known.trouble());
                    } else {
                        Optional.ofNullable(windows.environment().features().gameId())
                                .flatMap(id -> status.gameMismatch(
                                        id, windows.environment().branding().title()))
                                .ifPresentOrElse(
                                        mismatch -> showFailure(mismatch, Trouble.OTHER), () -> next.accept(status));
                    }
                }));
    }

    private void showLogin(LoginDialog dialog, ClientEvent.@Nullable Closed refusal) {
        if (refusal != null) {
            dialog.refused(refusal);
        }
        window.showOverBackdrop(dialog);
    }

    private void logIn(JoinTarget.Remote remote, Login login) {
        name = login.name();
        windows.settings().save(windows.settings().current().withName(name));
        window.showPlayerInTitle(name);
        window.showOverBackdrop(loadingDialog);
        connect(remote, login, true);
    }

    private void connect(JoinTarget.Remote remote, Login login, boolean lobby) {
        startSession(remote.address(), login.withFingerprint(remote.fingerprint()), options.withLobby(lobby));
    }

    private void startSession(ServerAddress address, Login login, ClientOptions chosen) {
        session = new PlaySession(
                listener -> windows.environment().connector().connect(address, login, chosen, listener),
                windows.characters(),
                chat,
                this);
        windows.nextRecording().ifPresent(session::record);
        if (!chosen.lobby()) {
            window.showContent(session.screen());
        }
    }

    @Override
    public void inLobby(Lobby lobby) {
        admitted = true;
        if (lobbyDialog == null) {
            name = lobby.name();
            lobbyDialog = new LobbyDialog(
                    lobby,
                    this::enter,
                    () -> changePassword(
                            () -> Objects.requireNonNull(lobbyDialog).takeFocus()),
                    this::leave);
            window.showOverBackdrop(lobbyDialog);
        }
        lobbyDialog.update(lobby);
    }

    private void enter() {
        PlaySession current = Objects.requireNonNull(session);
        current.client().enter();
        window.showContent(current.screen());
        window.statusLayer().showOpaque(loadingDialog);
    }

    @Override
    public void showConnectionStatus(String text) {
        loadingDialog.showProblem(text);
        if (lobbyDialog != null) {
            lobbyDialog.showProblem(text);
        }
    }

    @Override
    public void loading(double share) {
        admitted = true;
        loadingDialog.showDownload(share);
    }

    @Override
    public void entered() {
        admitted = true;
        entered = true;
        if (!(target instanceof JoinTarget.Recorded)) {
            windows.noteRecorded();
        }
        if (target instanceof JoinTarget.Remote remote) {
            windows.remember(remote.address());
        }
        window.statusLayer().hide();
        MapView map = Objects.requireNonNull(session).screen().mapView();
        map.requestFocus();
        chat.inform(tr("Welcome, %s. Click to walk; F1 for keys.", name));
        if (isHosting() && windows.hostingCount() == 1) {
            window.protectFromTyping(showInvitation(map::requestFocus));
        }
        UserMessage reason = unsaved;
        if (reason != null) {
            window.protectFromTyping(window.showDialog(
                    close -> ErrorDialog.unsaved(textOf(reason), close, this::leave), map::requestFocus));
        }
    }

    @Override
    public void failed(ClientEvent.Closed end) {
        Trouble trouble = end.trouble();
        if (admitted || !(target instanceof JoinTarget.Remote remote) || trouble == Trouble.CERTIFICATE_CHANGED) {
            showFailure(end.message(), trouble);
        } else if (loginDialog != null) {
            showLogin(loginDialog, end);
        } else if (Set.of(Trouble.NEEDS_ACCOUNT, Trouble.BAD_LOGIN, Trouble.SERVER_PASSWORD, Trouble.NAME_TAKEN)
                .contains(trouble)) {
            askForLogin(remote, end);
        } else {
            showFailure(end.message(), trouble);
        }
    }

    @Override
    public void failedByBug(Throwable bug) {
        LOG.error("A visit failed", bug);
        showFailure(
                UserMessage.of(
                        "Something went wrong inside Ninegrid. The log says what: %s",
                        windows.environment().logFile()),
                Trouble.OTHER);
    }

    private String textOf(UserMessage message) {
        return windows.environment().branding().nameIn(tr(message));
    }

    private void showFailure(UserMessage message, Trouble trouble) {
        String reason = textOf(message);
        DialogBox dialog = trouble == Trouble.CERTIFICATE_CHANGED && target instanceof JoinTarget.Remote remote
                ? ErrorDialog.changedCertificate(reason, () -> forget(remote.address()), this::leave)
                : ErrorDialog.withRetry(
                        entered && !(target instanceof JoinTarget.Recorded)
                                ? tr("Disconnected")
                                : target.failureTitle(),
                        reason,
                        this::retry,
                        this::leave);
        window.closeDialog();
        if (entered) {
            window.statusLayer().show(dialog);
        } else {
            window.showOverBackdrop(dialog);
        }
        if (admitted) {
            window.protectFromTyping(dialog);
        }
    }

    private void forget(ServerAddress address) {
        try {
            windows.environment().connector().knownServers().forget(address);
            retry();
        } catch (IOException failure) {
            showFailure(FutureFailures.messageOf(failure), Trouble.OTHER);
        }
    }

    private void retry() {
        window.startJoin(
                new JoinFlow(
                        window,
                        windows,
                        target,
                        name,
                        chat,
                        session == null ? options : session.client().options().withReconnect(options.reconnect())),
                null);
    }

    @Override
    public void leave() {
        window.showStart();
    }

    @Override
    public boolean isHosting() {
        return target instanceof JoinTarget.Local local && local.hosting() != null;
    }

    @Override
    public void invite(Runnable afterward) {
        showInvitation(afterward);
    }

    private DialogBox showInvitation(Runnable afterward) {
        HostInvitation shown = Objects.requireNonNull(invitation);
        return window.showDialog(close -> new InvitationDialog(shown, close), afterward);
    }

    @Override
    public void changePassword(Runnable afterward) {
        if (target instanceof JoinTarget.Local) {
            chat.warn(tr("Local play does not use a password."));
        } else {
            window.showDialog(
                    close -> new PasswordDialog(Objects.requireNonNull(session).client(), close), afterward);
        }
    }

    @Override
    public void openSettings(Runnable afterward) {
        window.showSettings(afterward);
    }

    @Override
    public PlayerSettings settings() {
        return windows.settings().current();
    }

    @Override
    public void openSecondWindow() {
        windows.openBeside(window.stage(), target, name);
    }

    @Override
    public boolean offersWorkbench() {
        return windows.environment().features().workbench() || target instanceof JoinTarget.Recorded;
    }

    @Override
    public WorkbenchLayout layout() {
        return windows.settings().current().workbench();
    }

    @Override
    public void remember(WorkbenchLayout layout) {
        windows.settings().save(windows.settings().current().withWorkbench(layout));
    }

    @Override
    public Path recordings() {
        return windows.environment().recordings();
    }

    @Override
    public void openReplay(Path file) {
        windows.openReplay(file);
    }

    Optional<PlaySession> session() {
        return Optional.ofNullable(session);
    }

    /** Logs out. */
    void end() {
        ended = true;
        if (session != null) {
            windows.awaitAtExit(session.end());
        }
    }

    private void runUnlessEnded(Runnable task) {
        Platform.runLater(() -> {
            if (!ended) {
                task.run();
            }
        });
    }
}
