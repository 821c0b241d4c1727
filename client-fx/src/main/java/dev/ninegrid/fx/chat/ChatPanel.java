package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.Phrases.relayed;
import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.fx.desk.Failures;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.language.GameWords;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The chat's tabs, log and field, and what the game has to tell the player. It outlasts a lost connection. */
public final class ChatPanel extends VBox {
    private static final double LOG_HEIGHT = 136;
    private static final double EXPANDED_SHARE_OF_WINDOW = 0.55;
    private static final int LINES_SEARCHED_FOR_NAMES = 500;
    private static final Pattern REPLY = Pattern.compile("(?i)/(r|reply) ");

    /**
     * What typed lines act on.
     *
     * @param leave gives the keyboard back to the game
     */
    public record Game(
            GameClient client,
            Supplier<GameWords> words,
            Consumer<Position> walk,
            Runnable changePassword,
            Runnable leave) {}

    private final Tabs tabs = new Tabs();
    private final TabBar tabBar = new TabBar(this::select);
    private final Links links = new Links();
    private final ChatLog log = new ChatLog(links);
    private final ChatField field = new ChatField(new Completion(this::knownNames, this::gameCommands), new Keys());
    private final Addressee addressee = new Addressee(tabs::joined, this::choose);
    private final Label outage = new Label();
    private final ToggleButton expander = expander();
    private @Nullable Game game;
    private boolean refreshDue;

    public ChatPanel() {
        setId("chat");
        Panes.floatOverMap(this, "chat");
        setMaxHeight(USE_PREF_SIZE);
        Copying.enableIn(log);
        LinePicker.enableIn(log, links);
        log.setPrefHeight(LOG_HEIGHT);
        outage.setId("chat-outage");
        outage.setWrapText(true);
        outage.setMaxWidth(Double.MAX_VALUE);
        outage.setVisible(false);
        outage.managedProperty().bind(outage.visibleProperty());
        field.textProperty().addListener((property, before, now) -> Platform.runLater(this::spellOutReply));
        var entry = new HBox(addressee, field, expander);
        entry.getStyleClass().add("entry");
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(outage, tabBar, log, entry);
        relabel();
    }

    /** Shows it in the current language. The lines that are there stay as they are. */
    public void relabel() {
        field.setPromptText(tr("Press Enter to chat"));
        field.setAccessibleText(tr("Chat"));
        expander.setAccessibleText(tr("Taller chat"));
        outage.setText(relayed(ChatStatus.UNAVAILABLE_NOTICE));
        select(tabs.selected().channel);
    }

    private ToggleButton expander() {
        var button = new ToggleButton("", new Region());
        button.setId("chat-expand");

        button.selectedProperty().addListener((property, was, tall) -> {
            log.prefHeightProperty().unbind();
            log.setPrefHeight(LOG_HEIGHT);
            if (tall) {
                log.prefHeightProperty().bind(getScene().heightProperty().multiply(EXPANDED_SHARE_OF_WINDOW));
            }
        });
        return button;
    }

    public void attach(Game newGame) {
        game = newGame;
        outage.setVisible(false);
    }

    public void startTyping() {
        field.requestFocus();
        field.end();
    }

    /** For a slash typed outside the field. */
    public void startTyping(String text) {
        startTyping();
        field.appendText(text);
    }

    public void startCommand() {
        if (field.getText().isEmpty()) {
            field.setText("/");
        }
        startTyping();
    }

    public boolean isTyping() {
        return getScene() != null && field.equals(getScene().getFocusOwner());
    }

    public void show(ChatLine line) {
        tabs.add(Entry.heard(line, words()));
        refreshSoon();
    }

    public void show(ChatStatus status) {
        boolean unavailable = status.state() == ChatStatus.State.UNAVAILABLE;
        if (outage.isVisible() && !unavailable) {
            inform(relayed(ChatStatus.RETURN_NOTICE));
        }
        outage.setVisible(unavailable);
        outage.setTooltip(new Tooltip(relayed(status.problem())));
        tabs.join(status.channels());
        refreshSoon();
    }

    public void inform(String text) {
        remark(text, false);
    }

    public void warn(String text) {
        remark(text, true);
    }

    private GameWords words() {
        return game == null ? new GameWords(GameData.NONE) : game.words().get();
    }

    private void remark(String text, boolean warning) {
        text.lines().forEach(line -> tabs.remark(Entry.remark(line, warning)));
        refreshSoon();
    }

    /** Once for a whole burst of lines. */
    private void refreshSoon() {
        if (!refreshDue) {
            refreshDue = true;
            Platform.runLater(this::refresh);
        }
    }

    private void refresh() {
        refreshDue = false;
        Tabs.Tab tab = tabs.selected();
        tabBar.show(tabs);
        log.show(tab.lines, tab.channel.equals(Tabs.ALL));
        // A whisper that arrives must not redirect one that is being typed.
        if (field.getText().isEmpty()) {
            readdress();
        }
    }

    private void readdress() {
        addressee.follow(
                tabs.selected().channel,
                whispers()
                        .flatMap(line -> LineView.otherPlayerIn(line).stream())
                        .findFirst()
                        .orElse(""));
    }

    private Stream<ChatLine> whispers() {
        return tabs.of(Channels.WHISPER)
                .lines
                .newestFirst()
                .map(Entry::line)
                .filter(line -> !line.to().isEmpty());
    }

    private void select(String channel) {
        tabs.select(channel);
        refresh();
        readdress();
    }

    private void choose(String channel) {
        if (tabs.joined().stream().noneMatch(joined -> joined.name().equals(channel))) {
            warn(tr("You are not in the channel '%s'. Join it first; /help tells how.", channel));
        } else if (tabs.selected().channel.equals(Tabs.ALL)) {
            addressee.prefer(channel);
            readdress();
        } else {
            select(channel);
        }
        startTyping();
    }

    /** So the player sees whom the reply is for, and it stays for them. */
    private void spellOutReply() {
        Matcher reply = REPLY.matcher(field.getText());
        if (reply.lookingAt()) {
            whispers()
                    .filter(line -> !line.own())
                    .findFirst()
                    .ifPresent(line ->
                            field.show(whisperTo(line.from()) + field.getText().substring(reply.end())));
        }
    }

    /** Always in quotes, so that the words that follow cannot be taken for more of the name. */
    private static String whisperTo(String name) {
        String typed = TypedLine.quote(name);
        return "/w " + (typed.equals(name) ? '"' + name + '"' : typed) + " ";
    }

    private Stream<String> knownNames() {
        Stream<String> speakers = tabs.of(Tabs.ALL)
                .lines
                .newestFirst()
                .limit(LINES_SEARCHED_FOR_NAMES)
                .map(Entry::line)
                .flatMap(line -> LineView.otherPlayerIn(line).stream());
        Stream<String> inView = Optional.ofNullable(game)
                .flatMap(playing -> playing.client().view())
                .stream()
                .flatMap(view -> view.units().stream()
                        .filter(unit -> unit.id() != view.self().id()))
                .filter(unit -> unit.kind().equals(Unit.PLAYER))
                .map(Unit::name);
        return Stream.concat(speakers, inView).filter(name -> !name.isEmpty());
    }

    private Stream<String> gameCommands() {
        return game == null ? Stream.empty() : game.client().game().commands().keySet().stream();
    }

    private void submit(Game target, String typed) {
        log.scrollTo(null);
        TypedLine line = TypedLine.parse(typed, target.client().game());
        Optional<String> problem = Commands.problemWith(line);
        if (problem.isPresent()) {
            warn(relayed(problem.get()));
            return;
        }
        field.sent();
        if (line instanceof TypedLine.Help) {
            expander.setSelected(true);
        }
        if (line instanceof TypedLine.Choose choice) {
            choose(tabs.joined().stream()
                    .map(ChatStatus.Channel::name)
                    .filter(name -> PlayerText.nameKey(name).equals(PlayerText.nameKey(choice.channel())))
                    .findFirst()
                    .orElse(choice.channel()));
            return;
        }
        // Keys steer, so the game gets them back at once.
        target.leave().run();
        report(
                Commands.carryOut(
                        line instanceof TypedLine.Say say ? new TypedLine.Chat(addressee.address(say.text())) : line,
                        target),
                () -> field.takeBack(typed));
        refreshSoon();
    }

    private void command(ChatCommand command) {
        if (game != null) {
            report(game.client().chat(command), () -> {});
        }
    }

    private void report(CompletableFuture<String> request, Runnable ifRefused) {
        var unused = request.whenCompleteAsync(
                (outcome, failure) -> {
                    if (failure == null) {
                        inform(words().notice(outcome));
                    } else {
                        warn(words().notice(Failures.messageOf(failure)));
                        ifRefused.run();
                    }
                },
                Platform::runLater);
    }

    private final class Keys implements ChatField.Keys {
        @Override
        public void submit(String typed) {
            if (game != null) {
                ChatPanel.this.submit(game, typed);
            }
        }

        @Override
        public void leave() {
            if (game != null) {
                game.leave().run();
            }
        }

        @Override
        public void turnPage(int up) {
            log.turnPage(up);
        }

        @Override
        public void turnTab(int right) {
            tabs.selectNext(right);
            select(tabs.selected().channel);
        }
    }

    private final class Links implements LineView.Links {
        @Override
        public ContextMenu menuFor(String name) {
            Runnable whisper = () -> {
                field.setText(whisperTo(name) + (field.getText().startsWith("/") ? "" : field.getText()));
                startTyping();
            };
            return new NameMenu(name, tabs.joined(), whisper, ChatPanel.this::command);
        }

        @Override
        public void place(ChatLine.Place place) {
            if (game != null
                    && game.client()
                            .view()
                            .filter(view -> ChatText.mapLabel(view.map().name()).equals(place.map()))
                            .isPresent()) {
                game.walk().accept(place.position());
            } else {
                warn(tr("That place is in %s, and you are not.", words().name(place.map())));
            }
        }

        @Override
        public void invitation(ChatCommand accept) {
            command(accept);
        }
    }
}
