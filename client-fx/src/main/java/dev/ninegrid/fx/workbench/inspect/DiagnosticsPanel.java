package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.diagnostics.ClickLatency;
import dev.ninegrid.diagnostics.DesyncExplainer;
import dev.ninegrid.diagnostics.JumpExplainer;
import dev.ninegrid.diagnostics.VisibilityExplainer;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.JournalQuery;
import dev.ninegrid.fx.workbench.tool.SelectedUnitRow;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.FrameLinkText;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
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

/**
 * The Ask tool. It answers one of four diagnostic questions, and refreshes the answer until a link in it is followed.
 */
public final class DiagnosticsPanel extends ToolPanel {
    private static final int REFRESHES_BETWEEN_ANSWERS = 3;

    private enum Question {
        CLICK,
        JUMP,
        SIGHT,
        DIVERGENCE
    }

    private final ToolContext context;
    private final JournalQuery query;
    private final Map<Question, ToggleButton> buttons = new EnumMap<>(Question.class);
    private final TextField viewer = new TextField();
    private final TextField seen = new TextField();
    private final Node pair = WorkbenchControls.row(new Label("A"), viewer, new Label(" B"), seen);
    private final SelectedUnitRow jumpUnit;
    private final Button inject;
    private final FrameLinkText answer;
    private final ClickLatencyChart waterfall = new ClickLatencyChart();
    private Question question = Question.CLICK;
    private CompletableFuture<?> serverAnswer = CompletableFuture.completedFuture(null);
    private CompletableFuture<?> causeAnswer = CompletableFuture.completedFuture(null);
    private UserMessage jumpCause = UserMessage.EMPTY;
    private int causeUnit;
    private boolean held;
    private int refreshes;

    public DiagnosticsPanel(ToolContext context, LongConsumer showFrame) {
        super("ask", WorkbenchTool.ASK);
        this.context = context;
        query = new JournalQuery(context.debugger());
        jumpUnit = new SelectedUnitRow("ask-unit", context);
        answer = new FrameLinkText("answer", frame -> {
            held = true;
            headerNote().setText(tr("held: pick a question to go on"));
            showFrame.accept(frame);
        });
        inject = explain(
                WorkbenchControls.button("inject", tr("Inject a desync"), () -> {
                    context.showOutcome(context.debugger().injectDesync());
                    choose(Question.DIVERGENCE);
                }),
                Glossary.DESYNC);
        name(viewer, "viewer", tr("me"));
        name(seen, "seen", tr("a name, or #id"));
        context.pickedProperty().addListener((property, was, now) -> {
            seen.setText(now.intValue() == 0 ? "" : context.unitName());
            held = false;
        });
        getChildren()
                .addAll(
                        WorkbenchControls.row(
                                explain(
                                        question(Question.CLICK, tr("Where did my click go?")),
                                        Glossary.INPUT,
                                        Glossary.ROUND_TRIP),
                                explain(
                                        question(Question.JUMP, tr("Why did this unit jump?")),
                                        Glossary.JUMP,
                                        Glossary.CORRECTION)),
                        WorkbenchControls.row(
                                explain(
                                        question(Question.SIGHT, tr("Why can't A see B?")),
                                        Glossary.AOI,
                                        Glossary.MARGIN),
                                explain(
                                        question(Question.DIVERGENCE, tr("Where did we diverge?")),
                                        Glossary.DESYNC,
                                        Glossary.CHECKSUM)),
                        pair,
                        jumpUnit,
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
        ToggleButton button =
                WorkbenchControls.toggle("ask-" + asked.name().toLowerCase(Locale.ROOT), text, () -> choose(asked));
        button.setMinWidth(0);
        button.setPrefWidth(0);
        buttons.put(asked, button);
        return button;
    }

    /** Whether the current question is about a unit, so that clicking one selects it. */
    public boolean picksUnits() {
        return question == Question.JUMP || question == Question.SIGHT;
    }

    @Override
    public void onToggled(boolean on) {

        if (on) {
            choose(question);
        }
    }

    private void choose(Question next) {
        if (next != question) {
            context.setOutcome("");
        }
        question = next;
        jumpCause = UserMessage.EMPTY;
        held = false;
        buttons.forEach((asked, button) -> button.setSelected(asked == next));
        WorkbenchControls.show(pair, next == Question.SIGHT);
        WorkbenchControls.show(jumpUnit, next == Question.JUMP);
        WorkbenchControls.show(
                inject, next == Question.DIVERGENCE && context.replay().isEmpty());
        WorkbenchControls.show(waterfall, next == Question.CLICK);
        ask();
    }

    @Override
    protected void refresh(RenderState state) {
        jumpUnit.refresh(state.view());
        if (!held
                && !UiControls.containsFocusOwner(answer)
                && ++refreshes % REFRESHES_BETWEEN_ANSWERS == 0
                && query.isIdle()
                && serverAnswer.isDone()) {
            ask();
        }
    }

    private void ask() {
        int unit = context.unitId();
        headerNote().setText("");
        serverAnswer.cancel(false);
        switch (question) {
            case CLICK ->
                query.run(ClickLatency::ofLast, click -> {
                    showAnswer(click.sentence());
                    waterfall.show(click);
                });
            case JUMP ->
                query.run(entries -> JumpExplainer.explain(entries, unit), seenHere -> addCause(unit, seenHere));
            case SIGHT -> askSight();
            case DIVERGENCE -> query.run(DesyncExplainer::explain, this::showAnswer);
        }
    }

    /** Only the server knows which handler teleported or removed a unit, and it tells only those with the debug role. Its reply appears with the next refresh, so that a stalled link does not hold up the journal's answer. */
    private void addCause(int unit, UserMessage seenHere) {
        showAnswer(UserMessage.sentences(seenHere, unit == causeUnit ? jumpCause : UserMessage.EMPTY));
        if (context.replay().isEmpty() && causeAnswer.isDone()) {
            causeAnswer = context.debugger()
                    .order(Wire.DebugOrder.newBuilder().setMovesOf(unit))
                    .handleAsync(
                            (cause, failure) -> {
                                causeUnit = unit;
                                jumpCause = failure == null ? cause : UserMessage.EMPTY;
                                return true;
                            },
                            Platform::runLater);
        }
    }

    private void showAnswer(UserMessage message) {
        answer.show(tr(message));
    }

    /**
     * Asks the server first, which knows the whole zone. The journal is the fallback: it knows units that have gone,
     * and needs no debug role.
     */
    private void askSight() {
        String one = viewer.getText().isBlank()
                ? context.client().view().map(view -> "#" + view.self().id()).orElse("")
                : UntrustedText.excerpt(viewer.getText());
        String other = UntrustedText.excerpt(seen.getText());
        query.cancel();
        if (other.isEmpty()) {
            answer.show(tr("Type B's name, or click a unit."));
            return;
        }
        if (context.replay().isPresent()) {
            query.run(
                    entries -> VisibilityExplainer.explain(entries, one, other, UserMessage.of("Check the spelling.")),
                    this::showAnswer);
            return;
        }
        serverAnswer = context.debugger()
                .order(Wire.DebugOrder.newBuilder()
                        .setSight(Wire.DebugOrder.Sight.newBuilder()
                                .setViewer(one)
                                .setSeen(other)))
                .handleAsync(
                        (sentence, failure) -> {
                            if (failure == null) {
                                showAnswer(sentence);
                            } else {
                                query.run(
                                        entries -> VisibilityExplainer.explain(
                                                entries, one, other, FutureFailures.messageOf(failure)),
                                        this::showAnswer);
                            }
                            return true;
                        },
                        Platform::runLater);
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        if (picksUnits()) {
            jumpUnit.draw(shapes, state);
        }
    }
}
