"""A telephone company's customers, as its Chinese edition of Excel saves them."""

import numpy as np
import pandas as pd

CLASS = "是否流失"


def customers(rows, seed=0, start="2024-01-01", days=700):
    """Ids, dates, measurements and categories, with gaps. The class is not the last column."""
    random = np.random.default_rng(seed)

    def gaps(values, share):
        return pd.Series(values).mask(random.random(rows) < share)

    plan = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    months = np.ceil(random.gamma(2 + 2 * plan, 6)).astype(int)
    fibre = random.random(rows) < 0.45
    fee = random.normal(68 + 60 * fibre, 16).round(2)
    complaints = random.poisson(0.3 + 0.5 * fibre).clip(0, 4)
    odds = -0.9 - 0.9 * plan - 0.03 * months + 0.006 * fee + 0.7 * complaints
    gone = random.random(rows) < 1 / (1 + np.exp(-odds))
    day = pd.Timestamp(start) + pd.to_timedelta(random.integers(days, size=rows), "D")
    return pd.DataFrame(
        {
            "客户编号": [f"{seed}{number:07}" for number in range(rows)],
            "入网日期": gaps([f"{d.year}/{d.month}/{d.day}" for d in day], 0.01),
            "城市": gaps(random.choice(["北京", "上海", "广州", "深圳", "成都"], rows), 0.02),
            "合约": np.array(["按月", "一年", "两年"])[plan],
            "宽带": gaps(np.where(fibre, "光纤", "普通"), 0.03),
            "在网月数": months,
            "月费（元）": gaps(fee, 0.05),
            "投诉次数": gaps(complaints, 0.04).astype("Int64"),
            CLASS: np.where(gone, "是", "否"),
            "付款方式": gaps(random.choice(["支付宝", "微信", "银行卡"], rows), 0.1),
        }
    )


def next_month(rows):
    """New customers, with no class, the columns in another order, and a new city."""
    frame = customers(rows, seed=1, start="2026-01-01", days=31).drop(columns=CLASS)
    frame.loc[::50, "城市"] = "杭州"
    return frame[frame.columns[::-1]]


def save(frame, path):
    frame.to_csv(path, index=False, encoding="gbk", lineterminator="\r\n")
    return path
