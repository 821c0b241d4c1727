package dev.ninegrid.fx.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TemplateTranslatorTest {
    private final TemplateTranslator translator = new TemplateTranslator(Map.of(
            "{0} has left.",
            "{0} 退出了。",
            "{0} leads now.",
            "现在由 {0} 带领。",
            "You have joined {0:tr}.",
            "你加入了{0}。",
            "the party",
            "队伍",
            "Wait {0:n} s.",
            "请等 {0} 秒。",
            "Banned. Reason: {0:any}",
            "已封禁。原因：{0}",
            "{0} a {1} a {2} a {3} b.",
            "{3}{2}{1}{0}"));

    @Test
    void translatesEachSentenceThatItKnowsAndLeavesTheRest() {
        assertEquals(
                "Ada 退出了。Nobody knows why. 现在由 Bo 带领。",
                translator.translate("Ada has left. Nobody knows why. Bo leads now."));
        assertEquals("你加入了队伍。\n请等 1.5 秒。", translator.translate("You have joined the party.\nWait 1.5 s."));
        assertEquals("Wait some s.", translator.translate("Wait some s."));
    }

    @Test
    void namesAndWhatPeopleWroteStayAsTheyAre() {
        assertEquals("the party 退出了。", translator.translate("the party has left."));
        assertEquals("$1 {0} \\ 退出了。", translator.translate("$1 {0} \\ has left."));
        assertEquals("已封禁。原因：Ada has left. Twice.", translator.translate("Banned. Reason: Ada has left. Twice."));
    }

    @Test
    @Timeout(10)
    void aLongTextThatNearlyFitsIsNoBurden() {
        String text = " a".repeat(200_000) + ". x b.";

        assertEquals(text, translator.translate(text));
    }

    @Test
    void simplifiedChineseFollowsTheScriptOrElseTheCountry() {
        for (String tag : List.of("zh", "zh-CN", "zh-SG", "zh-Hans-HK")) {
            assertEquals(Language.SIMPLIFIED_CHINESE, Language.of(Locale.forLanguageTag(tag)), tag);
        }
        for (String tag : List.of("zh-TW", "zh-HK", "zh-Hant-CN", "ja", "de-DE")) {
            assertEquals(Language.ENGLISH, Language.of(Locale.forLanguageTag(tag)), tag);
        }
    }
}
