//! The catalogue. A text that lacks a language, or a gap in one, does not compile.

use super::{Phrase, Text};

macro_rules! texts {
    ($($name:ident($($gap:ident),*) = $english:literal | $chinese:literal;)*) => {$(
        pub fn $name($($gap: impl Phrase),*) -> Text {
            $(let $gap = $gap.text();)*
            Text {
                english: format!($english $(, $gap = $gap.english)*),
                chinese: format!($chinese $(, $gap = $gap.chinese)*),
            }
        }
    )*};
}

// Parts of sentences.
texts! {
    and() = " and " | "和";
    comma() = ", " | "，";
    semicolon() = "; " | "；";
    sentence(words) = "{words}." | "{words}。";
    red() = "Red" | "红方";
    black() = "Black" | "黑方";
    each_side() = "Each side" | "双方";
    red_piece(piece) = "red {piece}" | "红{piece}";
    black_piece(piece) = "black {piece}" | "黑{piece}";
    red_general() = "general" | "帅";
    black_general() = "general" | "将";
    red_advisor() = "advisor" | "仕";
    black_advisor() = "advisor" | "士";
    red_elephant() = "elephant" | "相";
    black_elephant() = "elephant" | "象";
    horse() = "horse" | "马";
    chariot() = "chariot" | "车";
    cannon() = "cannon" | "炮";
    red_soldier() = "soldier" | "兵";
    black_soldier() = "soldier" | "卒";
}

// Why a move is illegal.
texts! {
    no_piece(square) = "there is no piece on {square}" | "{square} 上没有棋子";
    wrong_side(side, piece) = "it is {side}'s turn, and the piece is a {piece}" | "轮到{side}走棋，而这是{piece}";
    own_piece(square) = "{square} holds a piece of the same side" | "{square} 上是己方的棋子";
    general_shape() = "the general steps one point along a rank or file, inside the palace" | "将帅只能在九宫内直走或横走一步";
    advisor_shape() = "the advisor steps one point diagonally, inside the palace" | "士只能在九宫内斜走一步";
    elephant_shape() = "the elephant goes two points diagonally, on its own side of the river" | "象走田，且不能过河";
    horse_shape() = "the horse goes one point straight and one diagonally" | "马走日";
    line_shape(piece) = "the {piece} moves along a rank or file" | "{piece}只能直走或横走";
    soldier_shape() = "the soldier steps one point forward, or sideways once across the river" | "兵卒只能向前一步，过河后才能横走";
    leg_blocked(square) = "the horse's leg is blocked on {square}" | "蹩马腿（{square} 有子）";
    eye_blocked(square) = "the elephant's eye is blocked on {square}" | "塞象眼（{square} 有子）";
    path_blocked(piece) = "a piece stands in the {piece}'s way" | "有棋子挡住{piece}的去路";
    no_single_screen() = "the cannon captures over exactly one screen" | "炮吃子必须恰好隔一个炮架";
    facing_generals() = "the generals would face each other" | "将帅不能照面";
    in_check() = "the general would be in check" | "不能送将，被将军时必须应将";
    no_such_piece() = "the side to move has no such piece there" | "走棋方在那里没有这个棋子";
    no_such_target() = "that piece cannot go there" | "这个棋子走不到那里";
    illegal(why) = "illegal: {why}" | "不合规则：{why}";
    unreadable() = "unreadable: moves look like h2e2, C2.5 or 炮二平五" | "无法识别：着法应写成炮二平五、C2.5 或 h2e2";
    ambiguous(first, second) = "ambiguous: it could be {first} or {second}" | "有歧义：可能是 {first} 或 {second}";
    bad_recorded_move(side, number, text, why) = "{side}'s move {number} ({text}) is {why}" | "{side}第 {number} 回合（{text}）{why}";
    in_game(number, words) = "game {number}: {words}" | "第 {number} 局：{words}";
    bad_move(number, text, why) = "move {number} ({text}) is {why}" | "第 {number} 步（{text}）{why}";
}

// Why a position or a file is refused.
texts! {
    empty_fen() = "the FEN is empty" | "FEN 是空的";
    rank_count(count) = "the board needs 10 ranks and has {count}" | "棋盘应有 10 行，却有 {count} 行";
    rank_width(rank, width) = "rank {rank} needs 9 points and has {width}" | "第 {rank} 行应有 9 个点，却有 {width} 个";
    unknown_piece(letter) = "'{letter}' is not a piece" | "“{letter}”不是棋子";
    no_side_to_move() = "the board must be followed by the side to move: w or r for Red, b for Black" | "棋盘之后应写明走棋方：红方为 w 或 r，黑方为 b";
    no_general(side, general) = "{side} has no {general}" | "{side}没有{general}";
    more_than_one(side, piece) = "{side} has more than 1 {piece}" | "{side}的{piece}多于 1 个";
    more_than(side, most, piece) = "{side} has more than {most} {piece}s" | "{side}的{piece}多于 {most} 个";
    never_stands(piece, square) = "a {piece} can never stand on {square}" | "{piece}不可能走到 {square}";
    generals_face() = "the generals face each other on an open file" | "将帅照面，中间没有棋子";
    waiting_in_check(side, mover) = "{side} is in check, but it is {mover}'s turn" | "{side}正被将军，却轮到{mover}走棋";
    bad_start(why) = "bad start position: {why}" | "初始局面有误：{why}";
    no_game_found() = "no game was found: it is not PGN, WXF, XQF, DhtmlXQ, CBR, CBL, CBF, PFC, MXQ, or lines of moves or FEN"
        | "没有找到棋谱：内容不是 PGN、WXF、XQF、DhtmlXQ、CBR、CBL、CBF、PFC、MXQ，也不是着法或 FEN";
}

// Rulings.
texts! {
    checkmated(loser) = "{loser} is checkmated" | "{loser}被将死";
    stalemated(loser) = "{loser} is stalemated: no legal move" | "{loser}被困毙，无棋可走";
    perpetually_checks(loser) = "{loser} perpetually checks" | "{loser}长将";
    perpetually_chases(loser) = "{loser} perpetually chases" | "{loser}长捉";
    perpetually_chases_with(loser, victim, attackers) = "{loser} perpetually chases {victim} with {attackers}" | "{loser}用{attackers}长捉 {victim}";
    the_piece(piece) = "the {piece}" | "{piece}";
    both_pieces(piece) = "both {piece}s" | "双{piece}";
    piece_on(piece, square) = "the {piece} on {square}" | "{square} 的{piece}";
    repeats() = "The position repeats, and neither side is at fault" | "局面循环，双方均未犯规，不变作和";
    move_limit_passed() = "The move limit has passed without a capture" | "达到自然限着，双方均未吃子";
    dead_material() = "Neither side has a piece that can cross the river" | "双方都没有能过河的子力";
    resigns(loser) = "{loser} resigns" | "{loser}认输";
    agreed() = "Drawn by agreement" | "双方议和";
    goes_on(side) = "The game goes on, with {side} to move" | "对局未结束，轮到{side}走棋";
    only_a_heading() = "A heading, with no position" | "只是标题，没有局面";
    cycle_move(number, side, mv, class) = "{number}. {side} {mv}: {class}" | "{number}. {side} {mv}：{class}";
    check() = "check" | "将";
    idle() = "idle" | "闲";
    chase(victim, attacker) = "chase of {victim} with {attacker}" | "用 {attacker}捉 {victim}";
    by_undermining(chase) = "{chase}, by undermining" | "{chase}（使其失根）";
}

// `solve` and `endgame probe`.
texts! {
    mate(moves, line) = "mate {moves} {line}" | "{moves} 步杀：{line}";
    no_mate() = "no mate found" | "未找到杀法";
    shortest() = "proved to be the shortest" | "已证明是最短的杀法";
    perhaps_not_shortest() = "forced, but a shorter mate is not ruled out" | "必杀，但不排除有更短的杀法";
    win_in_one_ply() = "win in 1 ply" | "1 步胜";
    win_in(plies) = "win in {plies} plies" | "{plies} 步胜";
    loss_in(plies) = "loss in {plies} plies" | "{plies} 步负";
    draw() = "draw" | "和棋";
    no_table() = "no table" | "没有对应的残局库";
    to_move(side, value) = "{side} to move: {value}" | "{side}先走：{value}";
    limit_may_draw(plies) = "The move limit may draw it: {plies} plies are left without a capture" | "可能因自然限着成和：不吃子只能再走 {plies} 步";
    best_line(line) = "Best line: {line}" | "最佳着法：{line}";
}

// `play`.
texts! {
    play_help() = "\
Type a move as h2e2 (from, to), C2.5 or 炮二平五, or one of:
  hint         suggest a move
  score        say who is ahead
  undo         take back your last move
  moves        list the game so far
  board        draw the board again
  flip         turn the board round
  fen          give the position as FEN
  save [FILE]  save the game as PGN
  draw         offer a draw
  resign       give the game up
  new          start again
  quit         leave" | "\
请输入着法，如炮二平五、C2.5 或 h2e2（起点、终点），或输入命令（中英文均可）：
  提示 hint          推荐一步棋
  形势 score         判断谁占优
  悔棋 undo          收回上一步
  棋谱 moves         列出已走的着法
  棋盘 board         重画棋盘
  翻转 flip          翻转棋盘
  局面 fen           给出局面的 FEN
  保存 save [文件]   保存为 PGN
  提和 draw          提议和棋
  认输 resign        放弃本局
  新局 new           重新开始
  退出 quit          离开";
    chuhe_at_level(level) = "Chuhe (level {level})" | "楚河（{level} 级）";
    player() = "Player" | "棋手";
    you_play_against(side, opponent) = "You play {side} against {opponent}." | "你是{side}，对手是{opponent}。";
    not_a_command() = "That is neither a move nor a command; help lists them." | "这既不是着法也不是命令；输入“帮助”可查看命令。";
    that_move_is(why) = "That move is {why}." | "这步棋{why}。";
    you_play(mv) = "You play {mv}." | "你走 {mv}。";
    chuhe_plays(mv) = "Chuhe plays {mv}." | "楚河走 {mv}。";
    turn(number, side) = "Move {number}, {side} to play." | "第 {number} 回合，轮到{side}。";
    turn_in_check(turn) = "Check! {turn}" | "将军！{turn}";
    chuhe_wins() = "Chuhe wins" | "楚河获胜";
    a_draw() = "A draw" | "和棋";
    you_win() = "You win" | "你赢了";
    game_over(verdict, result, reason) = "{verdict}, {result}. {reason}. Type save, undo, new or quit." | "{verdict}，{result}。{reason}。可输入保存、悔棋、新局或退出。";
    try_move(mv) = "Try {mv}." | "可以走 {mv}。";
    standing(score, chances) = "Score {score} for Red. Your winning chances: {chances}%." | "红方得分 {score}。你的胜率：{chances}%。";
    draw_declined() = "Chuhe declines the draw." | "楚河不同意和棋。";
    nothing_to_undo() = "You have no move to take back." | "没有可悔的棋。";
    saved(name) = "Saved as {name}." | "已保存为 {name}。";
    already_exists(name) = "{name} already exists: choose another name." | "{name} 已存在，请换一个文件名。";
    not_saved(why) = "Not saved: {why}." | "未能保存：{why}。";
    opening(name) = "Opening: {name}" | "开局：{name}";
}

// Reviews. `review::annotate` knows an earlier review by these words.
texts! {
    needs_script() = "Replaying the games needs JavaScript." | "回放对局需要 JavaScript。";
    game_review() = "Game review" | "对局复盘";
    review_method(version, effort) = "Chuhe {version}, {effort} a move" | "楚河 {version}，每步 {effort}";
    seconds(seconds) = "{seconds} s" | "{seconds} 秒";
    nodes(nodes) = "{nodes} nodes" | "{nodes} 个节点";
    depth(depth) = "depth {depth}" | "{depth} 层";
    inaccuracy() = "Inaccuracy" | "缓着";
    mistake() = "Mistake" | "错着";
    blunder() = "Blunder" | "败着";
    missed_mate() = "A mate was missed" | "漏杀";
    turning_point() = "Turning point" | "转折点";
    best_move() = "Best move" | "最佳着法";
    book_move() = "Book move" | "谱着";
    either_way() = "Decided either way" | "胜负已定";
    loss(loss) = "Loss {loss}%." | "胜率损失 {loss}%。";
    named_loss(name, loss) = "{name}: loss {loss}%." | "{name}：胜率损失 {loss}%。";
    loss_and_best(name, loss, best) = "{name}: loss {loss}%, best {best}." | "{name}：胜率损失 {loss}%，最佳 {best}。";
    average_loss(side, loss) = "{side}: average loss {loss}%" | "{side}：平均胜率损失 {loss}%";
    one_inaccuracy() = "1 inaccuracy" | "缓着 1 步";
    one_mistake() = "1 mistake" | "错着 1 步";
    one_blunder() = "1 blunder" | "败着 1 步";
    inaccuracies(count) = "{count} inaccuracies" | "缓着 {count} 步";
    mistakes(count) = "{count} mistakes" | "错着 {count} 步";
    blunders(count) = "{count} blunders" | "败着 {count} 步";
    move_and_better(mv, better) = "{mv} (better: {better})" | "{mv}（应走{better}）";
    worst(mv) = "worst: {mv}" | "最差：{mv}";
    accuracy(sides) = "Accuracy: {sides}" | "准确率：{sides}";
    decided_by(moves) = "Turning points: {moves}" | "胜负关键：{moves}";
    game(number, words) = "Game {number}: {words}" | "第 {number} 局：{words}";
    wrote(first, second) = "Wrote {first} and {second}" | "已写入 {first} 和 {second}";
    reviewing(moves) = "Reviewing {moves} moves" | "正在复盘 {moves} 步棋";
    resuming(done, games) = "Resuming after {done} of {games} games" | "共 {games} 局，已完成 {done} 局，继续复盘";
}

// A tournament's report.
texts! {
    versus(first, second) = "{first} vs {second}" | "{first} 对 {second}";
    gauntlet(name) = "{name} against the field" | "{name} 车轮战";
    round_robin(engines) = "Round robin of {engines} engines" | "{engines} 个引擎的循环赛";
    games(games) = "{games} games" | "{games} 局";
    games_so_far(games, scheduled) = "{games} of {scheduled} games so far" | "已下 {games} 局，共 {scheduled} 局";
    winner(name) = "{name} wins, by more than the error." | "{name} 获胜，优势超出误差范围。";
    leader(name) = "{name} leads, by more than the error." | "{name} 暂时领先，优势超出误差范围。";
    within_error(name, second) = "{name} is ahead of {second}, but the lead is within the error." | "{name} 领先于 {second}，但差距在误差范围内。";
    level(name, second) = "{name} and {second} are level." | "{name} 与 {second} 不分高下。";
    score() = "Score" | "得分率";
    elo_with_interval() = "Elo, with 95% interval" | "等级分差（95% 置信区间）";
    superiority() = "Likelihood of superiority" | "更强的概率";
    pairs() = "Pairs with 0, ½, 1, 1½, 2 points" | "先后手两局得 0、½、1、1½、2 分的次数";
    results_of(name) = "Wins, draws and losses of {name}." | "{name} 的胜、和、负。";
    ratings() = "Ratings" | "等级分";
    engine() = "Engine" | "引擎";
    ratings_note() = "Against the average of the field, with 95% intervals." | "相对于全体平均值，附 95% 置信区间。";
    likelihood_ratio() = "Log-likelihood ratio" | "对数似然比";
    score_so_far() = "Score so far" | "得分率走势";
    crosstable() = "Crosstable" | "对阵表";
    points() = "Points" | "积分";
    endings() = "How games ended" | "终局方式";
    conditions() = "Conditions" | "比赛条件";
    lost_by(count, fault) = "{count} lost by {fault}" | "因{fault}负 {count} 局";
    millis_a_move(millis) = "{millis} ms a move" | "每步 {millis} 毫秒";
    generated_openings(plies, seed) = "Openings of {plies} plies generated from seed {seed}" | "开局由种子 {seed} 生成，各 {plies} 步";
    file_openings(count) = "Openings from a file of {count}" | "开局取自文件，共 {count} 个";
    none() = "none" | "无";
    rules_note(openings, rule, occurrence, limit, margin) = "{openings}, each played with both colours. Repetition: {rule}, at occurrence {occurrence}. Move limit: {limit}. Time margin: {margin} ms."
        | "{openings}，每个开局先后手各下一局。棋规：{rule}，局面第 {occurrence} 次出现时裁决。自然限着：{limit}。超时宽限：{margin} 毫秒。";
    undecided() = "undecided" | "尚无结论";
    accepted(hypothesis, games) = "{hypothesis} accepted after {games} games" | "{games} 局后接受 {hypothesis}";
    games_repeat(repeats, games, openings, engines, advice) = "{repeats} of {games} games repeat an earlier one move for move, and are no evidence for Elo or an SPRT: {openings}, and {engines}. {advice} more openings, with --plies or --openings"
        | "{games} 局中有 {repeats} 局与先前的对局完全相同，不计入等级分和 SPRT：{openings}，而且{engines}。{advice}用 --plies 或 --openings 增加开局";
    generated_openings_recur(plies) = "openings of {plies} plies recur" | "{plies} 步的开局重复出现";
    file_openings_recur() = "the file's openings recur" | "文件中的开局重复出现";
    engines_play_alike() = "the engines play them alike each time" | "引擎每次的走法都一样";
    search_is_fixed() = "a search limited by nodes or depth always gives the same move" | "限定节点数或层数的搜索总是给出同一着法";
    test_given_up() = "The test is given up: it needs" | "测试已中止：需要";
    give_it() = "Give it" | "请";
    one_limit(name, limit) = "{name} speaks UCCI, whose go takes one limit: it may obey only its {limit}" | "{name} 使用 UCCI，其 go 指令只接受一种限制：它可能只遵守{limit}限制";
    time_limit() = "time" | "时间";
    depth_limit() = "depth" | "层数";
    node_limit() = "nodes" | "节点数";
    opening_move() = "Opening" | "指定开局";
    loses_by(loser, ending) = "{loser} loses by {ending}" | "{loser}判负：{ending}";
    by_checkmate() = "checkmate" | "将死";
    by_stalemate() = "stalemate" | "困毙";
    by_perpetual_check() = "perpetual check" | "长将";
    by_perpetual_chase() = "perpetual chase" | "长捉";
    by_repetition() = "repetition" | "循环作和";
    by_move_limit() = "move limit" | "自然限着";
    by_dead_material() = "dead material" | "双方无进攻子力";
    by_resignation() = "resignation" | "认输";
    by_agreement() = "agreement" | "议和";
    by_adjudicated_win() = "adjudicated win" | "按分数裁定胜负";
    by_adjudicated_draw() = "adjudicated draw" | "按分数裁定和棋";
    by_max_moves() = "max moves" | "达到最大回合数";
    by_time() = "time" | "超时";
    by_illegal_move() = "illegal move" | "违规着法";
    by_crash() = "crash" | "崩溃";
    by_hang() = "hang" | "无响应";
    by_flood() = "flood" | "输出过量";
    by_invalid_output() = "invalid output" | "输出无效";
}

/// The texts whose gaps a page's script fills, by name. The viewer's tests hold them to the script.
pub const ON_PAGES: &[(&str, [&str; 2])] = &[
    ("otherLanguage", ["中文", "English"]),
    ("red", ["Red", "红方"]),
    ("black", ["Black", "黑方"]),
    ("games", ["Games", "对局"]),
    ("search", ["Search", "搜索"]),
    ("result", ["Result", "结果"]),
    ("anyResult", ["Any result", "全部结果"]),
    ("redWins", ["Red wins", "红胜"]),
    ("draws", ["Draws", "和棋"]),
    ("blackWins", ["Black wins", "黑胜"]),
    ("winsOf", ["{name}: wins", "{name}：胜局"]),
    ("drawsOf", ["{name}: draws", "{name}：和局"]),
    ("lossesOf", ["{name}: losses", "{name}：负局"]),
    ("number", ["No.", "局号"]),
    ("players", ["Red – Black", "红方 – 黑方"]),
    ("moves", ["Moves", "回合"]),
    ("earlier", ["Earlier games", "上一页"]),
    ("later", ["Later games", "下一页"]),
    ("range", ["{first}–{last} of {count}", "第 {first}–{last} 局，共 {count} 局"]),
    ("noMatch", ["No game matches", "没有符合条件的对局"]),
    ("noSuchGame", ["This page has no game {number}.", "本页没有第 {number} 局。"]),
    ("accuracy", ["Accuracy", "准确率"]),
    ("turningPoints", ["Turning points", "胜负关键"]),
    ("noTurningPoint", ["No move stands out.", "没有明显的失误。"]),
    ("better", ["better: {move}", "应走{move}"]),
    ("legend", ["{mark} {name}: loses {loss}% or more", "{mark} {name}：胜率损失 {loss}% 以上"]),
    ("hasComment", ["has a comment", "有注释"]),
    (
        "scale",
        [
            "Winning chances count a draw as half. Scores are for Red, and a horse is about 4.",
            "胜率中和棋算一半。分数以红方为准，一马约为 4 分。",
        ],
    ),
    ("board", ["The board", "棋盘"]),
    ("start", ["Start", "开始"]),
    ("back", ["Back", "上一步"]),
    ("play", ["Play", "播放"]),
    ("pause", ["Pause", "暂停"]),
    ("forward", ["Forward", "下一步"]),
    ("end", ["End", "终局"]),
    ("howToStep", ["Step with the buttons, or ← and →.", "用按钮或 ←、→ 键逐步查看。"]),
    ("scoreForRed", ["{score} for Red", "红方 {score}"]),
    ("depth", ["depth {depth}", "{depth} 层"]),
    ("seconds", ["{seconds} s", "{seconds} 秒"]),
    ("chances", ["{side}'s chances {best}% → {played}%", "{side}胜率 {best}% → {played}%"]),
    ("loss", ["loss {loss}%", "损失 {loss}%"]),
    ("bestLine", ["Best ({score}):", "最佳（{score}）："]),
    ("engineLine", ["Side line: the engine's, for {move}", "变着：引擎的推荐，实战为 {move}"]),
    ("recordLine", ["Side line: the record's, for {move}", "变着：棋谱所附，实战为 {move}"]),
    ("backToGame", ["Back to the game", "回到实战"]),
    ("graph", ["Who is ahead, move by move", "形势图"]),
    ("redAhead", ["Red ahead", "红优"]),
    ("blackAhead", ["Black ahead", "黑优"]),
    ("notation", ["Notation", "记谱法"]),
    ("letters", ["Letters", "字母棋子"]),
    ("flip", ["Flip", "翻转"]),
    ("copyFen", ["Copy FEN", "复制 FEN"]),
    ("copyPgn", ["Copy PGN", "复制 PGN"]),
    ("copied", ["Copied.", "已复制。"]),
    ("copyByHand", ["The text is selected: copy it from there.", "文字已选中，请手动复制。"]),
];

#[cfg(all(feature = "web", target_os = "unknown"))]
texts! {
    chuhe_xiangqi() = "Chuhe Xiangqi" | "楚河象棋";
}

/// Those that `chuhe.html` has besides.
#[cfg(any(test, all(feature = "web", target_os = "unknown")))]
pub const ON_THE_PAGE_THAT_PLAYS: &[(&str, [&str; 2])] = &[
    ("chuhe", ["Chuhe", "楚河象棋"]),
    ("playing", ["Play", "对弈"]),
    ("analysing", ["Analyse", "分析"]),
    (
        "noEngine",
        ["The engine cannot run in this browser: {why}", "引擎无法在此浏览器中运行：{why}"],
    ),
    ("player", ["Player", "棋手"]),
    ("chuheAtLevel", ["Chuhe (level {level})", "楚河（{level} 级）"]),
    ("yourSide", ["Your side", "执棋"]),
    ("asRed", ["I play Red", "我执红"]),
    ("asBlack", ["I play Black", "我执黑"]),
    ("strength", ["Level", "等级"]),
    ("level", ["Level {level}", "{level} 级"]),
    ("beginner", ["Level 0: beginner", "0 级：初学者"]),
    ("fullStrength", ["Level 20: its best", "20 级：全力"]),
    ("newGame", ["New game", "新局"]),
    ("replaceGame", ["Give up the game in progress?", "要放弃正在进行的对局吗？"]),
    ("takeBack", ["Take back", "悔棋"]),
    ("hint", ["Hint", "提示"]),
    ("analyseThis", ["Analyse game", "分析本局"]),
    ("yourMove", ["Your move.", "轮到你走棋。"]),
    ("inCheck", ["Check! Your move.", "将军！轮到你走棋。"]),
    ("thinking", ["Chuhe is thinking…", "楚河正在思考……"]),
    ("tryMove", ["Try {move}.", "可以走：{move}"]),
    (
        "lookingBack",
        ["An earlier position: » returns to the game.", "这是先前的局面，按 » 回到对局。"],
    ),
    ("youWin", ["You win.", "你赢了。"]),
    ("chuheWins", ["Chuhe wins.", "楚河获胜。"]),
    ("drawn", ["A draw.", "和棋。"]),
    ("ruling", ["{reason}.", "{reason}。"]),
    ("wouldLose", ["{move} would lose: {reason}.", "再走 {move} 将判负：{reason}。"]),
    ("bestLines", ["Best lines", "最佳着法"]),
    ("reviewGame", ["Review the game", "全局复盘"]),
    ("reviewed", ["Reviewed {done} of {count} moves", "已复盘 {done} 步，共 {count} 步"]),
    ("cancel", ["Cancel", "取消"]),
    ("playFromHere", ["Play from here", "从这里对弈"]),
    ("startPosition", ["Start position", "初始局面"]),
    ("openFile", ["Open a file", "打开棋谱"]),
    ("paste", ["Paste a FEN or a game", "粘贴 FEN 或棋谱"]),
    ("load", ["Load", "载入"]),
    ("notOpened", ["Not opened: {why}", "未能打开：{why}"]),
    (
        "leftOut",
        ["Left out: {count}. The first: {why}", "有 {count} 局未能读取，其中第一局：{why}"],
    ),
    ("emptyBoard", ["the board is empty", "棋盘上没有棋子"]),
    ("onlyFirst", ["Only the first {count} games are listed.", "只列出前 {count} 局。"]),
    ("tooLarge", ["a file may take up at most {size} MiB", "文件不能超过 {size} MiB"]),
    (
        "notKept",
        [
            "This browser cannot keep the game: save it before you leave.",
            "浏览器无法保留本局，离开前请先保存。",
        ],
    ),
    ("savePgn", ["Save PGN", "保存 PGN"]),
    ("linkPosition", ["Link to position", "分享局面"]),
    ("linkGame", ["Link to game", "分享对局"]),
    (
        "credit",
        [
            "Chuhe is under the MIT licence. Its opening book draws on the Chinese Chess Practical Dataset of Yu-Han Tseng and Bo-Nian Chen, under CC BY 4.0.",
            "楚河采用 MIT 许可证。开局库取材于 Yu-Han Tseng 和 Bo-Nian Chen 的 Chinese Chess Practical Dataset（CC BY 4.0）。",
        ],
    ),
];
