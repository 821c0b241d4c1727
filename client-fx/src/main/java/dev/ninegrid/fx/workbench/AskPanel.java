package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.relayed;
import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Divergence;
import dev.ninegrid.why.Jumps;
import dev.ninegrid.why.Sight;
import dev.ninegrid.why.Waterfall;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Answers one of four questions, and keeps the answer current until a link in it is followed. */
final class AskPanel extends Panel {
    private static final int REFRESHES_BETWEEN_ANSWERS = 3;

    private enum Question {
        CLICK,
        JUMP,
        SIGHT,
        DIVERGENCE
    }

    private final Subject subject;
    private final Study study;
    private final Map<Question, ToggleButton> buttons = new EnumMap<>(Question.class);
    private final TextField viewer = new TextField();
    private final TextField seen = new TextField();
    private final Node pair = Widgets.row(new Label("A"), viewer, new Label(" B"), seen);
    private final PickedUnit jumper;
    private final Button inject;
    private final Sentence answer;
    private final WaterfallChart waterfall = new WaterfallChart();
    private Question question = Question.CLICK;
    private CompletableFuture<?> serverAnswer = CompletableFuture.completedFuture(null);
    private boolean held;
    private int refreshes;

    AskPanel(Subject subject, LongConsumer showFrame) {
        super("ask", Tool.ASK);
        this.subject = subject;
        study = new Study(subject.debugger);
        jumper = new PickedUnit("ask-unit", subject);
        answer = new Sentence("answer", frame -> {
            held = true;
            aside.setText(tr("held: pick a question to go on"));
            showFrame.accept(frame);
        });
        inject = Widgets.button("inject", tr("Inject a desync"), () -> {
            subject.tell(subject.debugger.injectDesync());
            choose(Question.DIVERGENCE);
        });
        name(viewer, "viewer", tr("me"));
        name(seen, "seen", tr("a name, or #id"));
        subject.picked.addListener((property, was, now) -> {
            seen.setText(now.intValue() == 0 ? "" : subject.unitName());
            held = false;
        });
        getChildren()
                .addAll(
                        Widgets.row(
                                question(Question.CLICK, tr("Where did my click go?")),
                                question(Question.JUMP, tr("Why did this unit jump?"))),
                        Widgets.row(
                                question(Question.SIGHT, tr("Why can't A see B?")),
                                question(Question.DIVERGENCE, tr("Where did we diverge?"))),
                        pair,
                        jumper,
                        answer,
                        waterfall,
                        inject);
    }

    private void name(TextField field, String id, String prompt) {
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.setPrefColumnCount(6);
        field.setOnAction(entered -> choose(Question.SIGHT));
        HBox.setHgrow(field, Priority.ALWAYS);
    }

    private ToggleButton question(Question asked, String text) {
        ToggleButton button = Widgets.toggle("ask-" + asked.name().toLowerCase(Locale.ROOT), text, () -> choose(asked));
        button.setMinWidth(0);
        button.setPrefWidth(0);
        buttons.put(asked, button);
        return button;
    }

    /** Whether a click on a unit is to pick it. */
    boolean picksUnits() {
        return question == Question.JUMP || question == Question.SIGHT;
    }

    @Override
    void switched(boolean on) {

        if (on) {
            choose(question);
        }
    }

    private void choose(Question next) {
        if (next != question) {
            subject.outcome.set("");
        }
        question = next;
        held = false;
        buttons.forEach((asked, button) -> button.setSelected(asked == next));
        Widgets.show(pair, next == Question.SIGHT);
        Widgets.show(jumper, next == Question.JUMP);
        Widgets.show(inject, next == Question.DIVERGENCE && subject.replay().isEmpty());
        Widgets.show(waterfall, next == Question.CLICK);
        ask();
    }

    @Override
    void refresh(Moment moment) {
        jumper.refresh(moment.view());
        if (!held
                && !Panes.holdsKeyboard(answer)
                && ++refreshes % REFRESHES_BETWEEN_ANSWERS == 0
                && study.isIdle()
                && serverAnswer.isDone()) {
            ask();
        }
    }

    private void ask() {
        int unit = subject.unitId();
        aside.setText("");
        serverAnswer.cancel(false);
        switch (question) {
            case CLICK ->
                study.of(Waterfall::ofLast, click -> {
                    relay(click.sentence());
                    waterfall.show(click);
                });
            case JUMP -> study.of(entries -> Jumps.explain(entries, unit), this::relay);
            case SIGHT -> askSight();
            case DIVERGENCE -> study.of(Divergence::explain, this::relay);
        }
    }

    private void relay(String english) {
        answer.show(relayed(english));
    }

    /** The server sees further than the journal, but the journal knows those who have gone, and needs no role. */
    private void askSight() {
        String one = viewer.getText().isBlank()
                ? subject.client.view().map(view -> "#" + view.self().id()).orElse("")
                : PlayerText.excerpt(viewer.getText());
        String other = PlayerText.excerpt(seen.getText());
        study.drop();
        if (other.isEmpty()) {
            answer.show(tr("Type B's name, or click a unit."));
            return;
        }
        if (subject.replay().isPresent()) {
            study.of(entries -> Sight.explain(entries, one, other, "Check the spelling."), this::relay);
            return;
        }
        serverAnswer = subject.debugger
                .order(Wire.DebugOrder.newBuilder()
                        .setSight(Wire.DebugOrder.Sight.newBuilder()
                                .setViewer(one)
                                .setSeen(other)))
                .handleAsync(
                        (sentence, failure) -> {
                            if (failure == null) {
                                relay(PlayerText.clean(sentence));
                            } else {
                                study.of(
                                        entries -> Sight.explain(entries, one, other, Subject.reasonOf(failure)),
                                        this::relay);
                            }
                            return true;
                        },
                        Platform::runLater);
    }

    @Override
    public void draw(Pen pen, Moment moment) {
        if (picksUnits()) {
            jumper.draw(pen, moment);
        }
    }
}
